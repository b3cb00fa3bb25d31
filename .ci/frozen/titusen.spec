# PyInstaller's recipe for the Windows program and the Mac app. .ci/package.py runs it.
import sys
import tomllib
from pathlib import Path

HERE = Path(SPECPATH)
ROOT = HERE.parents[1]
ICON = str(ROOT / "app" / "data" / "icon.png")

ours = [
    path.relative_to(ROOT)
    for package in ("app", "models", "scorer", "vision")
    for path in (ROOT / package).rglob("*")
    if path.is_file() and not {"__pycache__", "training"} & set(path.relative_to(ROOT).parts)
    if path.suffix not in (".pt", ".safetensors")
]
# Commands and kv files name modules in text, where PyInstaller does not look.
modules = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in ours if path.suffix == ".py"]
data = [(str(ROOT / path), str(path.parent)) for path in ours if path.suffix != ".py"]
libraries = []
if sys.platform == "win32":  # Kivy's SDL2, GLEW and ANGLE
    libraries = [(str(path), ".") for path in Path(sys.prefix).glob("share/*/bin/*.dll")]

analysis = Analysis(
    [str(HERE / "entry.py")],
    pathex=[str(ROOT)],
    binaries=libraries,
    datas=data,
    hiddenimports=[*modules, "onnxruntime", *{"win32": ["win32timezone"], "darwin": ["AVFoundation"]}[sys.platform]],
    hookspath=[str(HERE)],
    excludes=["docutils", "google", "kivy.lib.gstplayer", "setuptools", "sympy", "tkinter"],
)
code = PYZ(analysis.pure)
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON, upx=False)
    for name, console in (("Titusen", False), ("titusen-cli", True))
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Titusen", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Titusen.app",
        icon=ICON,
        bundle_identifier="no.titusen.titusen",
        version=tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"],
        info_plist={
            "CFBundleExecutable": "Titusen",
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "13.0",
            "NSHighResolutionCapable": True,
            "NSCameraUsageDescription": "Titusen reads the dice on the table.",
            "NSLocalNetworkUsageDescription": "Phones at the table show the game, and can be its camera.",
        },
    )
