import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The user's app in a web view. Whatever the app says is only ever text for a message that the user sends.
@MainActor @Observable
public final class PreviewModel {
    /// What the web view loads. The URL works once.
    public struct Entry: Equatable, Sendable {
        public let url: URL
        /// The only key to accept, if the server has ILS's own certificate.
        public let pin: String?
    }

    public private(set) var state = LoadState.loading
    public private(set) var entry: Entry?
    public private(set) var errorCount = 0
    public private(set) var isPicking = false
    /// Counts the reports that were sent, after each of which the page forgets its errors.
    public private(set) var sentCount = 0
    public private(set) var isSending = false
    public var isReporting = false
    /// The two parts of the message.
    public var words = "" { didSet { messageID = UUID() } }
    public var facts = "" { didSet { messageID = UUID() } }

    public let sessionID: String?
    private var request: PreviewRequest
    private var report = ""
    private let workspace: Workspace
    @ObservationIgnored private var messageID = UUID()

    public init(_ request: PreviewRequest, sessionID: String?, in workspace: Workspace) {
        (self.request, self.sessionID, self.workspace) = (request, sessionID, workspace)
    }

    public var address: String { "localhost:\(request.port)\(request.path ?? "")" }
    public var reportLabel: String {
        Wording.facts(TaskPhrase.report, errorCount > 0 ? Wording.count(errorCount, "error") : nil)
    }

    /// Also reloads, at the page that is showing.
    public func open() async {
        do {
            let preview = try await workspace.connection.perform { try await $0.openPreview(request) }
            guard let url = preview.url.flatMap(URL.init) else {
                throw ILSError.unreachable("The preview has no address.")
            }
            (entry, state) = (Entry(url: url, pin: workspace.connection.currentPin), .loaded)
        } catch {
            state = .loading
            state.fail(with: error)
        }
    }

    /// Takes a report of the bridge, which the page can forge.
    public func note(path: String, text: String, errors: Int, hasPicked: Bool) {
        request.path = "/" + path.dropFirst().prefix(2000).filter { ("!"..."~").contains($0) && $0.isASCII }
        let hidden: [Unicode.GeneralCategory] = [.control, .format, .privateUse, .unassigned]
        let visible = text.unicodeScalars.prefix(4000).filter {
            $0 == "\n" || !hidden.contains($0.properties.generalCategory)
        }
        // A mention would attach a file.
        report = String(String.UnicodeScalarView(visible)).split(separator: "\n").joined(separator: "\n")
            .replacing(/(^|\s)@/) { "\($0.1)\\@" }
        errorCount = errors
        if isPicking, hasPicked { startReport() }
    }

    public func togglePicking() { isPicking.toggle() }

    public func startReport() {
        facts = ["Page: http://\(address)", report].filter { !$0.isEmpty }.joined(separator: "\n")
        (isPicking, isReporting) = (false, true)
    }

    public func send() async {
        guard let sessionID, !isSending else { return }
        isSending = true
        defer { isSending = false }
        let prompt = "\(words)\n\n\(facts)".trimmingCharacters(in: .whitespacesAndNewlines)
        let receipt: Void? = await workspace.attempt {
            try await $0.startTurn(prompt, in: sessionID, attachments: [], messageId: messageID)
        }
        isReporting = false
        guard receipt != nil else { return }
        (words, sentCount) = ("", sentCount + 1)
        workspace.toasts.show("Sent to Claude.")
    }
}

#if canImport(Security)
    import Security

    extension PreviewModel {
        /// Whether a server has the pinned key.
        public func accepts(_ trust: SecTrust) -> Bool { entry?.pin.map(trust.hasKey) == true }
    }
#endif
