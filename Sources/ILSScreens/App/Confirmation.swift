import Observation

/// A confirmation dialog for an action that cannot be undone.
@MainActor @Observable
public final class Confirmation {
    public var isAsking = false
    public private(set) var text = ""
    public private(set) var button = ""

    @ObservationIgnored private var action: (@MainActor () async -> Void)?

    func ask(_ text: String, button: String, then action: @escaping @MainActor () async -> Void) {
        (self.text, self.button, self.action, isAsking) = (text, button, action, true)
    }

    func drop() { (action, isAsking) = (nil, false) }

    public func confirm() async {
        isAsking = false
        await action.take()?()
    }
}
