import HTTPServer
import ILSGate
import ILSShared

extension Router<ILSGate.Handler> {
    typealias Action = @Sendable (Call) async throws -> Outcome

    /// A page or a part of one. `submit` is the action at the same address.
    mutating func page(
        _ pattern: String, _ show: @escaping @Sendable (Call) async throws -> HTTPResponse, submit: Action? = nil
    ) {
        add("GET", pattern, ILSGate.Handler(run: show))
        if let submit { action(pattern, submit) }
    }

    /// For a form that a script sends, such as a `Component.action`. A refusal is shown in the form.
    mutating func action(_ pattern: String, _ act: @escaping Action) {
        let handler = ILSGate.Handler { call in
            do {
                return try await act(call).response
            } catch let problem as APIError {
                return Outcome.refuse(Component.banner(problem), because: problem).response
            }
        }
        add("POST", pattern, handler)
    }

    /// For a form that the browser sends, such as a `Component.postButton`. `act` returns the page to go to.
    mutating func redirecting(_ pattern: String, _ act: @escaping @Sendable (Call) async throws -> String) {
        add("POST", pattern, ILSGate.Handler { .redirect(to: try await act($0)) })
    }
}
