import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// A session's tasks, and the output of one of them.
@MainActor @Observable
public final class TasksModel {
    public private(set) var state = LoadState.loading
    /// Those that run come first, and then the newest.
    public private(set) var tasks: [SessionTask] = []
    /// The output of the task that was asked for, in pieces that are quick to lay out.
    public private(set) var output: [[OutputRun]] = []
    public private(set) var isOutputCut = false
    /// The text of the field for another port.
    public var port = ""

    public let sessionID: String
    private let taskID: String?
    private let workspace: Workspace

    public init(sessionID: String, taskID: String? = nil, in workspace: Workspace) {
        (self.sessionID, self.taskID, self.workspace) = (sessionID, taskID, workspace)
    }

    public var task: SessionTask? { tasks.first { $0.id == taskID } }

    /// Loads them every second, for as long as the app is in front.
    public func follow() async {
        await workspace.lifecycle.whileActive { [self] in
            repeat { await load() } while await workspace.platform.wait(.seconds(1))
        }
    }

    public func load() async {
        do {
            let hasAllOutput = task?.isRunning == false
            let listed = try await workspace.connection.perform { try await $0.tasks(in: sessionID) }.reversed()
            if let taskID, !hasAllOutput {
                let printed = try await workspace.connection.perform {
                    try await $0.output(ofTask: taskID, in: sessionID)
                }
                (output, isOutputCut) = (printed.runs.pieces(ofLines: 50), printed.isTruncated)
            }
            (tasks, state) = (listed.filter(\.isRunning) + listed.filter { !$0.isRunning }, .loaded)
        } catch {
            state.fail(with: error)
        }
    }

    public func stop(_ task: SessionTask) async {
        await workspace.attempt { try await $0.stopTask(task.id, in: sessionID) }
        await load()
    }

    public func openPort() {
        guard let number = Int(port), (1...65535).contains(number) else {
            return workspace.toasts.show(TaskPhrase.badPort, tone: .error)
        }
        workspace.navigation.path.append(.preview(PreviewRequest(port: number), sessionID: sessionID))
    }
}
