import ILSPresentation

/// What a screen shows in place of its content, if anything. Content that was loaded once stays through failures.
public enum LoadState: Equatable, Sendable {
    case loading
    case loaded
    case empty(EmptyNote)
    case failed(String)

    mutating func fail(with error: any Error) {
        switch self {
        case .loading, .failed: if !(error is CancellationError) { self = .failed(error.sentence) }
        case .loaded, .empty: break
        }
    }
}
