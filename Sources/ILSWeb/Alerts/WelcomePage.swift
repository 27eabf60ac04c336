import HTTPServer
import ILSAccess
import ILSAlerts
import ILSGate
import ILSPresentation

/// The page that follows pairing. `welcome.js` leads through it, up to a test alert that this device has shown.
struct WelcomePage {
    let alerts: AlertService
    let pairing: PairingService

    func show(_ call: Call) async throws -> HTTPResponse {
        let isConfirmed = try await alerts.push.isConfirmed(on: call.pairedDevice())
        return .document(title: "Alerts") {
            Tag.main(.class("solo")) { if isConfirmed { done } else { steps } }
        }
    }

    /// For the Home Screen app on an iPhone, whose storage is separate from Safari's.
    func newCode(_ call: Call) async -> HTTPResponse {
        HTTPResponse(contentType: "text/plain", bytes: await pairing.newCode(for: call.device).utf8)
    }

    private var steps: HTML {
        Tag.div(.class("stack"), .data("welcome")) {
            Tag.h1 { "Get alerts" }
            Tag.p {
                "This device is paired. Now let ILS tell you when Claude needs you, also while the screen is locked."
            }
            Component.homeScreenSteps
            Tag.button(.class("button primary"), .id("turn-on"), .flag("hidden")) { AlertWording.turnOn }
            Tag.p(.class("banner warning"), .role("status"), .flag("hidden"))
            Tag.a(.class("button"), .href("/alerts")) { "Use ntfy instead" }
            Tag.a(.class("button"), .href("/")) { "Not now" }
        }
    }

    private var done: HTML {
        Tag.div(.class("stack")) {
            Tag.h1 { "Alerts work" }
            Tag.p { "The test alert has arrived on this device. You can start work and leave." }
            Tag.a(.class("button primary"), .href("/")) { "Go to Home" }
        }
    }
}
