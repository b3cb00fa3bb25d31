"""From games with their truth to the odds that Titusen ships."""
