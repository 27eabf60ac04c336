import Foundation

/// Another ILS server, whose sessions this one shows.
public struct Machine: Codable, Hashable, Identifiable, Sendable {
    /// Whether it answers.
    public struct Status: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let connecting = Self(rawValue: "connecting")
        public static let online = Self(rawValue: "online")
        /// It does not answer. The link keeps trying.
        public static let asleep = Self(rawValue: "asleep")
        /// It answers, but the link cannot be used. `problem` says why.
        public static let failed = Self(rawValue: "failed")
    }

    /// That server's `ServerStatus.machineId`.
    public var id: String
    public var name: String
    public var status: Status
    public var address: String
    public var lastSeenAt: Date?
    public var problem: String?

    package init(id: String, name: String, status: Status, address: String) {
        (self.id, self.name, self.status, self.address) = (id, name, status, address)
    }
}

package struct LinkRequest: Codable, Sendable {
    /// What `ils pair` prints on the other machine.
    package var link: String

    package init(link: String) { self.link = link }
}

/// What a server tells another before that spends a pairing code on it.
package struct LinkOffer: Codable, Sendable {
    /// Raise it for a change that older servers would misread.
    package static let version = 1

    package var machineId: String
    /// The versions of the link that it speaks.
    package var versions = [Self.version]

    package init(machineId: String) { self.machineId = machineId }
}

extension Routes {
    package static let machines = Plain<Page<Machine>>("GET", "/machines")
    package static let linkMachine = Endpoint<LinkRequest, Machine>("POST", "/machines")
    package static let unlinkMachine = Plain<Deletion>("DELETE", "/machines/:id")

    package static let linkOffer = Plain<LinkOffer>("GET", "/link")
    package static let linkEvents = Plain<RawBody>("POST", "/link/events")
    package static let endLink = Plain<Deletion>("DELETE", "/link")

    /// The routes that `machine=ID` carries out on a linked machine.
    package static let relayed: Set<Route> = [
        sessions.route, createSession.route, session.route, updateSession.route, deleteSession.route,
        restoreSession.route,
        forkSession.route, adoptSession.route, releaseSession.route, prepareSession.route, messages.route,
        blockContent.route,
        exportSession.route, sendMessage.route, receipt.route, takeBackUnsent.route, takeBackQueued.route,
        continueSession.route,
        truncateSession.route, retry.route, commands.route, context.route, askAside.route, files.route, events.route,
        eventsByPost.route, chat.route, cancel.route, permissions.route, answerPermission.route, tasks.route,
        taskOutput.route,
        taskLog.route, stopTask.route, search.route, projects.route, project.route, projectSessions.route, models.route,
        presence.route, changes.route, changeDiff.route, changePicture.route, markSeen.route, markViewed.route,
        comments.route,
        saveComment.route, deleteComment.route, sendComments.route, previewRewind.route, rewind.route,
        pastRewinds.route,
        previewRewindUndo.route, undoRewind.route, commit.route, suggestCommit.route,
    ]

    /// All that a link's token opens.
    package static let openToLinks = relayed.union([linkEvents.route, endLink.route, addresses.route])
}
