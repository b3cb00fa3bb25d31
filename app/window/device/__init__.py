"""What the window uses of the machine: keys, sound, speech, the whole screen and Android's camera."""
