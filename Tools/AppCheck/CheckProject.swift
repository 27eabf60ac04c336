// Checks what can be known of the Xcode project without Xcode: `CheckProject APP_FOLDER PACKAGE_JSON`.
import Foundation

typealias Object = [String: Any]

let objectTypes: Set = [
    "PBXBuildFile", "PBXCopyFilesBuildPhase", "PBXContainerItemProxy", "PBXTargetDependency", "PBXFileReference",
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
    "INFOPLIST_FILE", "INFOPLIST_KEY_CFBundleDisplayName", "INFOPLIST_KEY_UISupportedInterfaceOrientations_iPad",
    "SKIP_INSTALL", "SWIFT_ACTIVE_COMPILATION_CONDITIONS",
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
    "NSFaceIDUsageDescription", "ILSKeychainGroup", "NSSupportsLiveActivities", "UIApplicationSceneManifest",
    "UIBackgroundModes",
]

let extensionPoints = [
    "Notifications": "com.apple.usernotifications.service", "Widgets": "com.apple.widgetkit-extension",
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

/// The default target must build for a free team. The other app and its extensions must share one Keychain group.
@MainActor func checkTargets(of project: Object) {
    let objects = project["objects"] as? [String: Object] ?? [:]
    let children = { (object: Object, key: String) in ids(in: object[key] ?? []).compactMap { objects[$0] } }
    let targets = objects.values.filter { $0["isa"] as? String == "PBXNativeTarget" }
    let extensions = targets.filter { $0["productType"] as? String == "com.apple.product-type.app-extension" }
    var groups: Set<String?> = []
    for target in targets {
        let name = target["name"] as? String ?? ""
        let embedded = children(target, "buildPhases").filter { $0["dstSubfolderSpec"] as? String == "13" }.flatMap {
            children($0, "files")
        }
        let wanted = name == "ILSWithPush" ? extensions.flatMap { ids(in: $0["productReference"] ?? []) } : []
        require(
            Set(embedded.flatMap { ids(in: $0["fileRef"] ?? []) }) == Set(wanted), "\(name) embeds the wrong extensions"
        )
        checkImports(
            of: name, folders: children(target, "fileSystemSynchronizedGroups"),
            products: children(target, "packageProductDependencies"))
        for configuration in children(target, "buildConfigurationList").flatMap({ children($0, "buildConfigurations") })
        {
            let settings = configuration["buildSettings"] as? [String: String] ?? [:]
            let file = settings["CODE_SIGN_ENTITLEMENTS"] ?? ""
            require(file.isEmpty == ["ILS", "UITests"].contains(name), "\(name) has the wrong entitlements")
            guard !file.isEmpty else { continue }
            let (entitlements, info) = (propertyList(file), propertyList(settings["INFOPLIST_FILE"] ?? ""))
            groups.formUnion([
                (entitlements["keychain-access-groups"] as? [String])?.last, info["ILSKeychainGroup"] as? String,
            ])
            let point = (info["NSExtension"] as? Object)?["NSExtensionPointIdentifier"] as? String
            require(point == extensionPoints[name], "\(name) has the wrong extension point")
            require(
                (entitlements["aps-environment"] != nil) == (name == "ILSWithPush"),
                "\(name) has the wrong push entitlement")
        }
    }
    require(groups.count == 1 && groups != [nil], "the targets name different Keychain groups")
}

@MainActor func checkImports(of target: String, folders: [Object], products: [Object]) {
    let linked = Set(products.compactMap { $0["productName"] as? String })
    for file in files(ending: ".swift") where folders.contains(where: { file.hasPrefix("\($0["path"] ?? "")/") }) {
        for line in String(decoding: contents(of: file), as: UTF8.self).split(separator: "\n")
        where line.hasPrefix("import ILS") {
            require(linked.contains(String(line.dropFirst(7))), "\(target) does not link what \(file) has in `\(line)`")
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
    let sources = files(ending: ".swift").filter { !$0.hasPrefix("UITests/") && !$0.hasPrefix("Package/") }
    let (unchecked, all) = (lines(sources.filter { $0.contains("/Adapters/") }), lines(sources))
    print("Adapters: \(unchecked) of \(all) lines")
    require(unchecked * 100 <= all * 7, "the adapters are over 7% of the app")
}

let package =
    try JSONSerialization.jsonObject(with: Data(contentsOf: URL(filePath: CommandLine.arguments[2]))) as? Object
let products = (package?["products"] as? [Object] ?? []).compactMap { $0["name"] as? String }
let project = propertyList("ILS.xcodeproj/project.pbxproj")
checkObjects(of: project, localProducts: products)
checkTargets(of: project)
checkInfo()
checkAssets()
checkAdapterShare()
for problem in problems { print("error: \(problem)") }
exit(problems.isEmpty ? 0 : 1)
