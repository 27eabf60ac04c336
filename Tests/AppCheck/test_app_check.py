"""The check of the iPhone app must be able to fail."""

import re
import shutil
import subprocess
import sys

import pytest

from sandbox.home import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="a Mac builds the app itself")


@pytest.fixture
def app(tmp_path):
    return shutil.copytree(ROOT / "App", tmp_path / "App", symlinks=True)


def failure_of(part, app):
    result = subprocess.run([ROOT / "scripts/check-app", part, app], capture_output=True, text=True)
    assert result.returncode != 0
    return result.stdout + result.stderr


def test_a_misspelt_model_property_fails_in_every_view(app):
    planted = []
    for file in app.glob("ILS/**/*.swift"):
        pattern = r"\b(model|workspace|chat|app|toasts|call|list|actions|connection)\.(\w+)"
        text, count = re.subn(pattern, r"\1.\2Typo", file.read_text(), count=1)
        if count and file.parent.name != "Adapters":
            file.write_text(text)
            planted.append(file.name)
    output = failure_of("views", app)
    assert len(planted) > 15
    assert [name for name in planted if not re.search(rf"/{name}:\d+:\d+:.*error", output)] == []


@pytest.mark.parametrize("file", ["Notifications/NotificationService.swift", "Widgets/GlanceWidget.swift"])
def test_a_fault_in_an_extension_fails(app, file):
    (app / file).write_text((app / file).read_text().replace("Keychain.shared", "Keychain.typo"))
    assert file in failure_of("views", app)


@pytest.mark.parametrize(
    ("file", "right", "wrong", "complaint"),
    [
        ("ILS.xcodeproj/project.pbxproj", "objectVersion = 77;", "objectVersion = 77", "does not parse"),
        ("ILS.xcodeproj/project.pbxproj", "isa = PBXGroup", "isa = PBXGroop", "PBXGroop"),
        ("ILS.xcodeproj/project.pbxproj", "mainGroup = 1", "mainGroup = 2", "missing or unused"),
        ("ILS.xcodeproj/project.pbxproj", "path = ILS;", "path = Gone;", "Gone does not exist"),
        ("ILS.xcodeproj/project.pbxproj", "productName = ILSKit", "productName = Kit", "no product Kit"),
        ("ILS.xcodeproj/project.pbxproj", "SDKROOT", "SDK_ROOT", "SDK_ROOT"),
        ("Info.plist", "NSCameraUsage", "NSCameraUse", "NSCameraUse"),
        ("ILS/Adapters/Camera.swift", "\n", "\n" * 10, "over 7%"),
        ("ILS.xcodeproj/project.pbxproj", "dstSubfolderSpec = 13", "dstSubfolderSpec = 10", "wrong extensions"),
        ("Extensions.entitlements", "ils.shared", "ils.other", "Keychain groups"),
        ("Widgets.plist", "widgetkit-extension", "widget-extension", "extension point"),
        ("Widgets/Widgets.swift", "import WidgetKit", "import ILSScreens", "does not link"),
    ],
)
def test_a_fault_in_the_project_fails(app, file, right, wrong, complaint):
    (app / file).write_text((app / file).read_text().replace(right, wrong))
    assert complaint in failure_of("project", app)
