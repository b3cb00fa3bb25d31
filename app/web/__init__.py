"""Any phone as the camera, through a page served over the local network."""
