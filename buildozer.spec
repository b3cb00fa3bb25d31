# No APK has been built from this yet. docs/android.md has the steps and what has been checked.
[app]
title = Titusen
package.name = titusen
package.domain = no.titusen
version = 0.1.0
source.dir = build/android
source.include_exts = py,onnx,npz,po,mp4,txt
source.exclude_dirs = bin,models/training
requirements = python3,sqlite3,kivy,numpy,opencv,pillow,platformdirs,polib,segno
orientation = portrait,landscape,portrait-reverse,landscape-reverse
fullscreen = 0
android.permissions = CAMERA
android.archs = arm64-v8a
android.minapi = 24
android.allow_backup = False

[buildozer]
log_level = 2
