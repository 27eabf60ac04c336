import Foundation
import ILSPresentation
import Observation

/// The one short message on screen, if any.
@MainActor @Observable
public final class Toasts {
    public struct Toast: Identifiable {
        public let id = UUID()
        public let text: String
        public let tone: Tone
        let undo: (@MainActor () async -> Void)?

        public var canUndo: Bool { undo != nil }
    }

    public private(set) var current: Toast?

    private let platform: Platform

    init(platform: Platform) { self.platform = platform }

    public func show(_ text: String, tone: Tone = .neutral, undo: (@MainActor () async -> Void)? = nil) {
        let toast = Toast(text: text, tone: tone, undo: undo)
        current = toast
        Task {
            try? await platform.pause(.seconds(tone == .neutral && undo == nil ? 2 : 8))
            if current?.id == toast.id { current = nil }
        }
    }

    public func dismiss() { current = nil }

    public func undo() async { await current.take()?.undo?() }

    func show(_ error: any Error) { if !(error is CancellationError) { show(error.sentence, tone: .error) } }
}

extension Error {
    var sentence: String { (self as? any LocalizedError)?.errorDescription ?? localizedDescription }
}
