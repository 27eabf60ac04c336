"""What the App Store and the UI test need of the iPhone app, as far as its sources can show."""

import plistlib
import re

from sandbox.home import ROOT

MODULES = ["ILSShared", "ILSKit", "ILSPresentation", "ILSPush", "ILSSSH", "ILSScreens"]

# Apple's "required reason" API, by category.
NEEDS_A_REASON = {
    "FileTimestamp": r"creationDate|[mM]odificationDate|attributesOfItem|getattrlist|(?<![\w.])[fl]?stat(at)?\(",
    "SystemBootTime": r"systemUptime|mach_absolute_time",
    "DiskSpace": r"volume(Available|Total)Capacity|system(Free)?Size|\bf?statv?fs\(",
    "ActiveKeyboards": r"activeInputModes",
    "UserDefaults": r"UserDefaults|AppStorage",
}
# SwiftTerm and OpenSSL call stat, and are linked into the app without a manifest of their own.
USED_BY_LIBRARIES = {"FileTimestamp"}


def read(*patterns):
    return "\n".join(path.read_text() for pattern in patterns for path in sorted(ROOT.glob(pattern)))


def app_code():
    code = read("App/ILS/**/*.swift", "App/[!U]*/*.swift", *(f"Sources/{module}/**/*.swift" for module in MODULES))
    return re.sub(r"(?m)^\s*//.*", "", code)


def plist(path):
    return plistlib.loads((ROOT / path).read_bytes())


def test_the_privacy_manifest_names_exactly_the_api_that_is_called():
    code, manifest = app_code(), plist("App/ILS/PrivacyInfo.xcprivacy")
    called = {category for category, pattern in NEEDS_A_REASON.items() if re.search(pattern, code)}
    declared = {
        entry["NSPrivacyAccessedAPIType"].removeprefix("NSPrivacyAccessedAPICategory")
        for entry in manifest["NSPrivacyAccessedAPITypes"]
        if entry["NSPrivacyAccessedAPITypeReasons"]
    }
    assert declared == called | USED_BY_LIBRARIES


def test_encryption_is_declared_while_the_app_brings_its_own():
    assert plist("App/Info.plist")["ITSAppUsesNonExemptEncryption"] == ("libssh2" in read("App/Package/Package.swift"))


def test_every_package_is_acknowledged():
    packages = re.findall(r"github\.com/([\w-]+/[\w-]+)", read("App/Package/Package.swift", "App/*/project.pbxproj"))
    libraries = read("Sources/ILSScreens/Settings/Library.swift")
    assert packages
    assert [package for package in packages if f'"{package}"' not in libraries] == []


def test_the_table_of_both_apps_names_exactly_the_routes_that_the_iphone_app_does_not_call():
    routes = re.findall(
        r'static let (\w+) =\s*\w+<[^=]*?>\(\s*"\w+",\s*"([^"]+)"', read("Sources/ILSShared/**/*.swift")
    )
    calls = re.findall(r"(?s)func (\w+)(.*?)(?=func |\Z)", re.sub(r"///.*", "", read("Sources/ILSKit/**/*.swift")))
    reached = read("Sources/ILSScreens/**/*.swift")
    # A screen calls the client, which may call itself.
    for _ in range(2):
        words = set(re.findall(r"\w+", reached))
        reached += "".join(body for name, body in calls if name in words)
    used = set(re.findall(r"Routes\.(\w+)", reached))
    unused = {path for name, path in routes if name not in used}
    table = read("docs/iphone.md").partition("## Both apps")[2].partition("\n## ")[0]
    assert len(routes) > 200
    assert unused == set(re.findall(r"`(/[^`]+)`", table))


def test_the_ui_test_looks_only_for_words_that_the_app_or_the_demo_has():
    code, test = app_code(), read("App/UITests/*.swift")
    controls = set(re.findall(r'(?:\btap\(|\bto: |\binto: |\bby: |\bbutton: |buttons\[)"([^"]+)"', test))
    # This one is a button's label and its row's name.
    controls.remove("Install test-helper")
    assert [label for label in controls if not re.search(f'"{re.escape(label)} ?"', code)] == []

    typed = re.findall(r'type\("([^"]+)"', test)
    # Claude Code names the models.
    known = "\n".join([code, read("Tools/demo*.py"), *typed, "Haiku"])
    texts = re.findall(r'(?:\b(?:see|miss|open|choose|flip|remove|saying)\(|\bof: |\bin: )"([^"]+)"', test)
    assert len(controls) > 20 and len(texts) > 50
    assert [text for text in texts if text not in known] == []
