"""Where frames come from: a video file, a camera, a network stream or a photo."""
