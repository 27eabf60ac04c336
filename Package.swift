// swift-tools-version: 6.1
import PackageDescription

func systemLibrary(_ name: String, pkgConfig: String?, apt: [String], brew: String) -> Target {
    .systemLibrary(
        name: name, path: "Sources/SystemLibraries/\(name)", pkgConfig: pkgConfig,
        providers: [.apt(apt), .brew([brew])])
}

// Debian's wslay has no pkg-config file, and macOS ships SQLite and zlib without one.
#if os(macOS)
    let (wslay, sqlite, zlib): (String?, String?, String?) = ("libwslay", nil, nil)
#else
    let (wslay, sqlite, zlib): (String?, String?, String?) = (nil, "sqlite3", "zlib")
#endif

let systemLibraries: [Target] = [
    systemLibrary(
        "CCmark", pkgConfig: "libcmark-gfm", apt: ["libcmark-gfm-dev", "libcmark-gfm-extensions-dev"],
        brew: "cmark-gfm"),
    systemLibrary("CCrypto", pkgConfig: "libcrypto", apt: ["libssl-dev"], brew: "openssl@3"),
    systemLibrary("CLibSSH2", pkgConfig: "libssh2", apt: ["libssh2-1-dev"], brew: "libssh2"),
    systemLibrary("CMicrohttpd", pkgConfig: "libmicrohttpd", apt: ["libmicrohttpd-dev"], brew: "libmicrohttpd"),
    systemLibrary("CQRencode", pkgConfig: "libqrencode", apt: ["libqrencode-dev"], brew: "qrencode"),
    systemLibrary("CSQLite", pkgConfig: sqlite, apt: ["libsqlite3-dev"], brew: "sqlite"),
    systemLibrary("CWslay", pkgConfig: wslay, apt: ["libwslay-dev"], brew: "wslay"),
    systemLibrary("CYAML", pkgConfig: "yaml-0.1", apt: ["libyaml-dev"], brew: "libyaml"),
    systemLibrary("CZlib", pkgConfig: zlib, apt: ["zlib1g-dev"], brew: "zlib"),
]

// App/Package/Package.swift builds the same modules for the iPhone.
let clientModules: [Target] = [
    .target(name: "ILSShared"),
    .target(name: "ILSKit", dependencies: ["ILSShared"]),
    .target(name: "ILSPresentation", dependencies: ["ILSShared"]),
    .target(name: "ILSPush", dependencies: ["ILSShared", "ILSPresentation", "Cryptography"]),
    .target(name: "ILSSSH", dependencies: ["CLibSSH2", "CCrypto"]),
    .target(name: "ILSScreens", dependencies: ["ILSShared", "ILSKit", "ILSPresentation", "ILSPush", "ILSSSH"]),
]

let lowerModules: [Target] = [
    .target(name: "Cryptography", dependencies: ["CCrypto"]),
    .target(name: "MarkdownHTML", dependencies: ["CCmark"]),
    .target(name: "FrontMatter", dependencies: ["CYAML"]),
    .target(name: "QRCode", dependencies: ["CQRencode"]),
    .target(name: "CHostSystem"),
    .target(name: "HostSystem", dependencies: ["CHostSystem"]),
    .target(name: "Database", dependencies: ["CSQLite"]),
    .target(name: "HTTPServer", dependencies: ["Cryptography", "HostSystem", "CMicrohttpd", "CWslay", "CZlib"]),
    .target(name: "ClaudeCode", dependencies: ["ILSShared", "Cryptography", "FrontMatter", "HostSystem"]),
    .target(name: "CWebAssets"),
]

/// A module of the server. Each may use the lower modules, and of the features only those that it names.
func serverTarget(_ name: String, uses features: [Target.Dependency]) -> Target {
    let lower: [Target.Dependency] = [
        "ILSShared", "ILSPresentation", "Cryptography", "HostSystem", "Database", "ClaudeCode",
    ]
    return .target(name: name, dependencies: lower + features)
}

let featureModules: [Target] = [
    serverTarget("ILSCore", uses: []),
    serverTarget("ILSAccess", uses: ["ILSCore", "QRCode"]),
    serverTarget("ILSHistory", uses: ["ILSCore"]),
    serverTarget("ILSGit", uses: ["ILSCore", "ILSHistory"]),
    serverTarget("ILSChat", uses: ["ILSCore", "ILSHistory", "ILSGit"]),
    serverTarget("ILSSetup", uses: ["ILSCore", "ILSHistory", "ILSChat"]),
    serverTarget("ILSAlerts", uses: ["ILSCore", "ILSAccess", "ILSHistory", "ILSGit", "ILSChat", "ILSPush"]),
    serverTarget("ILSLinks", uses: ["ILSCore", "ILSAccess", "ILSHistory", "ILSChat", "ILSAlerts", "HTTPServer"]),
    serverTarget("ILSTerminal", uses: ["ILSCore", "ILSAccess", "ILSHistory", "ILSChat", "ILSSSH"]),
    serverTarget("ILSPreview", uses: ["ILSCore", "ILSAccess", "HTTPServer", "CWebAssets"]),
    serverTarget("ILSMachine", uses: ["ILSCore", "ILSAccess", "ILSHistory", "ILSSSH"]),
]
let features: [Target.Dependency] = featureModules.map { .target(name: $0.name) }

let frontModules: [Target] = [
    serverTarget("ILSServices", uses: features),
    serverTarget("ILSGate", uses: ["ILSCore", "ILSAccess", "HTTPServer"]),
    serverTarget("ILSAPI", uses: features + ["ILSServices", "ILSGate", "HTTPServer"]),
    serverTarget("ILSWeb", uses: features + ["ILSServices", "ILSGate", "HTTPServer", "MarkdownHTML", "CWebAssets"]),
    .executableTarget(
        name: "ils",
        dependencies: features + [
            "ILSShared", "ILSPresentation", "QRCode", "HostSystem", "HTTPServer", "ClaudeCode", "ILSServices",
            "ILSGate",
            "ILSAPI", "ILSWeb",
        ]),
]

let tests: [Target] = [
    .testTarget(
        name: "UnitTests",
        dependencies: features + [
            "ILSShared", "ILSKit", "ILSPresentation", "ILSScreens", "MarkdownHTML", "HostSystem", "Database",
            "HTTPServer", "FrontMatter", "Cryptography", "ClaudeCode", "ILSServices", "ILSGate", "ILSAPI", "ILSWeb",
        ]),
    .testTarget(
        name: "ServerTests",
        dependencies: [
            "ILSShared", "ILSKit", "ILSPresentation", "ILSScreens", "ILSPush", "ILSSSH", "HostSystem", "ils",
        ]),
    .executableTarget(
        name: "PhoneBench", dependencies: ["ILSShared", "ILSKit", "ILSPresentation", "ILSPush", "ILSScreens"],
        path: "Tools/PhoneBench"),
]

let package = Package(
    name: "ILS",
    platforms: [.macOS(.v14), .iOS(.v17)],
    products: [
        .executable(name: "ils", targets: ["ils"]),
        .library(name: "ILSShared", targets: ["ILSShared"]),
        .library(name: "ILSKit", targets: ["ILSKit"]),
    ],
    targets: systemLibraries + clientModules + lowerModules + featureModules + frontModules + tests
)
