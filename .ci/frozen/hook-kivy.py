"""Takes the place of PyInstaller's own hook, which opens a window to find Kivy's parts. A build has no screen."""

from importlib.machinery import all_suffixes
from importlib.metadata import files
from pathlib import Path

UNUSED = ("tests", "tools", "garden", "modules")

hiddenimports, datas = ["kivy.modules", "xml.etree.ElementTree"], []
for file in files("kivy") or []:
    if file.parts[0] != "kivy" or file.parts[1] in UNUSED or {"__pycache__", "gstplayer"} & set(file.parts):
        continue
    if file.name.endswith(tuple(all_suffixes())):
        hiddenimports.append(".".join([*file.parent.parts, file.name.partition(".")[0]]).removesuffix(".__init__"))
    elif file.parts[1] == "data":
        datas.append((str(file.locate()), str(Path("kivy_install", *file.parent.parts[1:]))))
