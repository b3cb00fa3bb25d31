# No APK has been built from this yet. docs/contributing/android.md has the steps and what has been checked.
[app]
title = Titusen
package.name = titusen
package.domain = no.titusen
version.regex = \nversion = "(.*)"
version.filename = pyproject.toml
icon.filename = app/data/icon.png
# .ci/package.py puts Titusen and its pure-Python packages here.
source.dir = build/android
source.exclude_dirs = bin,models/training
source.exclude_exts = so,c,h,pyx,pxd,pxi,pyi,hash,typed,pt,safetensors
source.exclude_patterns = models/*-int8.onnx
requirements = python3,sqlite3,kivy,numpy,opencv,pillow,cryptography
orientation = portrait,landscape,portrait-reverse,landscape-reverse
fullscreen = 0
android.permissions = CAMERA,INTERNET
android.archs = arm64-v8a
android.allow_backup = False
# Without this entry, Android 11 and later hide their speech engines from the app.
android.extra_manifest_xml = .ci/android/manifest.xml
# At API 36, Back reaches the app as Escape only if it opts out of the back gesture's preview.
android.extra_manifest_application_arguments = .ci/android/application-attributes.txt
# master fails on packages that publish Android wheels, as one of Kivy's own does. These two go with develop.
p4a.branch = develop
android.api = 36
android.ndk = 29
android.minapi = 24
android.ndk_api = 24

[buildozer]
log_level = 2
bin_dir = dist
