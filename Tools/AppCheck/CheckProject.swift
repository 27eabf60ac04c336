// Checks what can be known of the Xcode project without Xcode: `CheckProject APP_FOLDER PACKAGE_JSON`.
import Foundation

typealias Object = [String: Any]

let objectTypes: Set = [
    "PBXBuildFile", "PBXContainerItemProxy", "PBXTargetDependency", "PBXFileReference",
    "PBXFileSystemSynchronizedRootGroup", "PBXFrameworksBuildPhase", "PBXGroup",
    "PBXNativeTarget", "PBXProject", "PBXResourcesBuildPhase", "PBXSourcesBuildPhase", "XCBuildConfiguration",
    "XCConfigurationList", "XCLocalSwiftPackageReference", "XCRemoteSwiftPackageReference",
    "XCSwiftPackageProductDependency",
]

/// Xcode ignores a misspelt setting or key, so each must be listed here. Look a new one up in Apple's reference first.
let buildSettings: Set = [
    "ALWAYS_SEARCH_USER_PATHS", "ASSETCATALOG_COMPILER_APPICON_NAME", "ASSETCATALOG_COMPILER_GLOBAL_ACCENT_COLOR_NAME",
    "CODE_SIGN_STYLE", "CURRENT_PROJECT_VERSION", "DEBUG_INFORMATION_FORMAT", "ENABLE_TESTABILITY",
    "GENERATE_INFOPLIST_FILE",
    "INFOPLIST_FILE", "INFOPLIST_KEY_CFBundleDisplayName", "INFOPLIST_KEY_UIApplicationSceneManifest_Generation",
    "INFOPLIST_KEY_UILaunchScreen_Generation", "INFOPLIST_KEY_UISupportedInterfaceOrientations",
    "IPHONEOS_DEPLOYMENT_TARGET",
    "LD_RUNPATH_SEARCH_PATHS", "MARKETING_VERSION", "ONLY_ACTIVE_ARCH", "PRODUCT_MODULE_NAME", "PRODUCT_NAME",
    "SDKROOT",
    "SUPPORTS_MACCATALYST", "SWIFT_COMPILATION_MODE", "SWIFT_OPTIMIZATION_LEVEL", "SWIFT_VERSION",
    "TARGETED_DEVICE_FAMILY",
    "CODE_SIGN_ENTITLEMENTS", "PRODUCT_BUNDLE_IDENTIFIER", "TEST_TARGET_NAME", "VALIDATE_PRODUCT",
]
let infoKeys: Set = [
    "CFBundleURLTypes", "ITSAppUsesNonExemptEncryption", "NSAppTransportSecurity", "NSCameraUsageDescription",
    "NSLocalNetworkUsageDescription",
    "NSFaceIDUsageDescription",
]

let app = URL(filePath: CommandLine.arguments[1])
var problems: [String] = []

@MainActor func require(_ holds: Bool, _ problem: String) { if !holds { problems.append(problem) } }

@MainActor func contents(of path: String) -> Data { (try? Data(contentsOf: app.appending(path: path))) ?? Data() }

@MainActor func files(ending suffix: String) -> [String] {
    (FileManager.default.subpaths(atPath: app.path) ?? []).filter { $0.hasSuffix(suffix) }
}

@MainActor func propertyList(_ path: String) -> Object {
    let parsed = (try? PropertyListSerialization.propertyList(from: contents(of: path), format: nil)) as? Object
    require(parsed != nil, "\(path) does not parse")
    return parsed ?? [:]
}

func ids(in value: Any) -> [String] {
    if let text = value as? String { return text.wholeMatch(of: /[0-9A-F]{24}/) == nil ? [] : [text] }
    return ((value as? [Any]) ?? (value as? Object).map { Array($0.values) } ?? []).flatMap(ids)
}

@MainActor func checkObjects(of project: Object, localProducts: [String]) {
    let objects = project["objects"] as? [String: Object] ?? [:]
    let used = Set(ids(in: project))
    for id in used.symmetricDifference(objects.keys) { problems.append("object \(id) is missing or unused") }
    for object in objects.values {
        let type = object["isa"] as? String ?? ""
        require(objectTypes.contains(type), "unknown object type \(type)")
        if let path = object["path"] as? String, object["sourceTree"] as? String == "<group>" {
            require(FileManager.default.fileExists(atPath: app.appending(path: path).path), "\(path) does not exist")
        }
        for name in (object["buildSettings"] as? Object ?? [:]).keys {
            require(buildSettings.contains(name), "unknown build setting \(name)")
        }
        if let requirement = object["requirement"] as? Object {
            require(requirement["kind"] as? String == "exactVersion", "\(object["repositoryURL"] ?? "") is not pinned")
        }
        if let package = object["package"] as? String, objects[package]?["relativePath"] != nil {
            let product = object["productName"] as? String ?? ""
            require(localProducts.contains(product), "Package.swift has no product \(product)")
        }
    }
    for scheme in files(ending: ".xcscheme") {
        for target in String(decoding: contents(of: scheme), as: UTF8.self).matches(
            of: /BlueprintIdentifier ?= ?"(\w+)"/)
        {
            require(objects[String(target.1)] != nil, "\(scheme) names a target that does not exist")
        }
    }
}

@MainActor func checkInfo() {
    let info = propertyList("Info.plist")
    for key in infoKeys.symmetricDifference(info.keys) { problems.append("Info.plist: \(key) is missing or unknown") }
    let security = info["NSAppTransportSecurity"] as? Object ?? [:]
    require(
        Set(security.keys) == ["NSAllowsLocalNetworking", "NSExceptionDomains"],
        "Info.plist: transport security has changed")
}

@MainActor func checkAssets() {
    for path in files(ending: "Contents.json") {
        let asset = (try? JSONSerialization.jsonObject(with: contents(of: path))) as? Object
        require(asset != nil, "\(path) does not parse")
        for image in (asset?["images"] as? [Object] ?? []).compactMap({ $0["filename"] as? String }) {
            require(!contents(of: path.replacing("Contents.json", with: image)).isEmpty, "\(image) does not exist")
        }
    }
}

/// Adapters are not type-checked, so they must stay small.
@MainActor func checkAdapterShare() {
    let lines = { (paths: [String]) in paths.map { contents(of: $0).count { $0 == 0x0A } }.reduce(0, +) }
    let sources = files(ending: ".swift").filter { $0.hasPrefix("ILS/") }
    let (unchecked, all) = (lines(sources.filter { $0.hasPrefix("ILS/Adapters/") }), lines(sources))
    print("Adapters: \(unchecked) of \(all) lines")
    require(unchecked * 10 < all, "the adapters are a tenth of the app or more")
}

let package =
    try JSONSerialization.jsonObject(with: Data(contentsOf: URL(filePath: CommandLine.arguments[2]))) as? Object
let products = (package?["products"] as? [Object] ?? []).compactMap { $0["name"] as? String }
checkObjects(of: propertyList("ILS.xcodeproj/project.pbxproj"), localProducts: products)
checkInfo()
checkAssets()
checkAdapterShare()
for problem in problems { print("error: \(problem)") }
exit(problems.isEmpty ? 0 : 1)
