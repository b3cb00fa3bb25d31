"""What Python lacks in a browser, as far as Titusen uses it. The site has each under its library's name."""
