// swift-tools-version: 6.1
import PackageDescription

// The app's modules, through links to the main package's folders. Only the app needs libssh2 and OpenSSL for iOS, so
// only this package downloads them. See docs/ssh.md before changing their pins.
let modules: [Target] = [
    .target(name: "ILSShared"),
    .target(name: "ILSKit", dependencies: ["ILSShared"]),
    .target(name: "ILSPresentation", dependencies: ["ILSShared"]),
    .target(name: "ILSPush", dependencies: ["ILSShared", "ILSPresentation"]),
    .target(
        name: "ILSSSH",
        dependencies: [
            .product(name: "CSSH2", package: "libssh2-spm"), .product(name: "OpenSSL", package: "openssl-spm"),
        ]),
    .target(name: "ILSScreens", dependencies: ["ILSShared", "ILSKit", "ILSPresentation", "ILSPush", "ILSSSH"]),
]

let package = Package(
    name: "ILSModules",
    platforms: [.macOS(.v14), .iOS(.v17)],
    products: modules.map { .library(name: $0.name, targets: [$0.name]) },
    dependencies: [
        .package(url: "https://github.com/Lakr233/libssh2-spm.git", exact: "2.0.0"),
        .package(url: "https://github.com/Lakr233/openssl-spm.git", exact: "3.6.2"),
    ],
    targets: modules
)
