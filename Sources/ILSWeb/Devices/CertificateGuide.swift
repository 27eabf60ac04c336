import HTTPServer
import ILSAccess
import ILSGate
import ILSPresentation
import ILSShared

/// The root certificate, and the page that explains how to install it. They are all that a stranger gets over plain
/// HTTP.
struct CertificateGuide {
    private enum System: String, CaseIterable {
        case iPhone
        case android = "Android"
        case desktop = "Computer"

        init(userAgent: String) {
            self =
                userAgent.contains("Android")
                ? .android : ["iPhone", "iPad"].contains(where: userAgent.contains) ? .iPhone : .desktop
        }

        var steps: [String] {
            switch self {
            case .iPhone:
                [
                    "In Safari, tap the button above, then Allow.",
                    "Open Settings › Profile Downloaded. Compare the fingerprint under More Details, then tap Install.",
                    "In Settings › General › About › Certificate Trust Settings, switch ILS on.",
                    "Come back to this page.",
                ]
            case .android:
                [
                    "Tap the button above.",
                    "In Settings, search for “CA certificate”, and choose the downloaded file.",
                    "Compare the fingerprint under Trusted credentials › User, then come back to this page.",
                ]
            case .desktop:
                [
                    "Click the button above.",
                    "Check the file with `openssl x509 -in ils.pem -noout -fingerprint -sha256`.",
                    "Import it as a trusted authority: in Chrome at `chrome://certificate-manager`, in Firefox under "
                        + "Settings › Certificates, or for Safari in Keychain Access with Always Trust.",
                ]
            }
        }
    }

    private static let assets = ["app.css", "certificate.js", "icon.svg"]

    let addresses: AddressBook
    let serverName: String

    func addRoutes(to router: inout Router<Handler>) {
        func add(
            _ pattern: String, _ respond: @escaping @Sendable (Call, CertificateAuthority.Anchor) throws -> HTTPResponse
        ) {
            let handler = Handler(isPublic: true, isForPlainHTTP: true) { call in
                guard let anchor = addresses.state.anchor else {
                    throw APIError(
                        .notFound, "ILS has a certificate of its own only while it listens on the local network.")
                }
                return try respond(call, anchor)
            }
            router.add("GET", pattern, handler)
        }
        add("/certificate") { page(for: $0, anchor: $1) }
        add("/certificate.pem") { _, anchor in
            var response = HTTPResponse(contentType: "application/x-pem-file", bytes: anchor.rootPEM.utf8)
            response.headers["Content-Disposition"] = "attachment; filename=ils.pem"
            return response
        }
        add("/certificate.mobileconfig") { _, anchor in
            HTTPResponse(
                contentType: "application/x-apple-aspen-config", bytes: try anchor.profile(serverName: serverName))
        }
        add("/certificate/:id") { call, _ in
            try Assets.response(for: Self.assets.contains(call.id) ? call.id : "", version: "")
        }
    }

    private func page(for call: Call, anchor: CertificateAuthority.Anchor) -> HTTPResponse {
        let system =
            call.text("system").flatMap(System.init(rawValue:))
            ?? System(userAgent: call.request.headers["user-agent"] ?? "")
        // The visitor's own way in is kept if the certificate covers it, since that is known to work.
        let secure = addresses.all.filter { $0.pin != nil }.map(\.url)
        let next = secure.first { Origin($0)?.host == call.request.hostName } ?? secure.first ?? ""
        var response = HTTPResponse.document(
            title: "Install the certificate", script: "certificate.js", assetsAt: "/certificate"
        ) {
            Tag.main(.class("solo")) {
                Tag.div(.class("stack"), .data("next", next)) {
                    Tag.h1 { "Trust ILS" }
                    Tag.p {
                        "ILS encrypts your connection with a certificate of its own. Install it once on this device. It "
                            + "works only for this machine and private addresses, not for sites on the internet."
                    }
                    Component.tabs(
                        "System",
                        System.allCases.map { ($0.rawValue, "/certificate?system=\($0.rawValue)", $0 == system) })
                    Tag.a(
                        .class("button primary"),
                        .href(system == .iPhone ? "/certificate.mobileconfig" : "/certificate.pem")
                    ) {
                        "Download the certificate"
                    }
                    Component.steps(system.steps)
                    Component.fingerprint(anchor.fingerprint)
                    Tag.small { "It must match the one in the terminal where ILS runs. If it does not, stop." }
                    Component.banner(
                        "Waiting until this device trusts it. This page then goes on by itself.", tone: .neutral)
                    Tag.a(.class("button"), .href("\(next)/pair")) { "It is installed, go on" }
                }
            }
        }
        response.headers["Content-Security-Policy"] = """
            default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' \(next); \
            form-action 'none'; base-uri 'none'; frame-ancestors 'none'
            """
        return response
    }
}

extension Component {
    static func fingerprint(_ text: String) -> HTML {
        Tag.div(.class("fingerprint")) {
            Tag.small { RemotePhrase.fingerprint }
            Tag.p(.class("mono")) { text }
        }
    }
}
