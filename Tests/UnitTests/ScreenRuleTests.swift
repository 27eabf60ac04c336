import Foundation
import ILSShared
import Testing

@testable import ILSScreens

struct ScreenRuleTests {
    @Test(
        arguments: [
            (" 192.168.1.20\n", "http://192.168.1.20:9090"), ("Mac.local:7000/", "http://mac.local:7000"),
            ("HTTPS://ils.example/base/pair#CODE", "https://ils.example/base"),
            ("[fd00::1]:9090", "http://[fd00::1]:9090"),
            ("", nil), ("two words", nil), ("ftp://host", nil), ("http://mine@theirs", nil), ("host:99999", nil),
        ] as [(String, String?)])
    func anAddressIsReadAsPeopleTypeIt(typed: String, expected: String?) {
        #expect(ServerAddress(typed)?.url.absoluteString == expected)
    }

    @Test func coloursNeverChangeTheCode() {
        var coloured = AttributedString("let x")
        coloured.link = URL(string: "https://example.com")
        let shown = CodeHighlighting.apply(coloured, to: "\n  let x \n")
        #expect(String(shown.characters) == "\n  let x \n" && shown.runs.count == 3)
        #expect(CodeHighlighting.apply(coloured, to: "let xy") == AttributedString("let xy"))
    }

    @MainActor @Test func expandingAllOverridesEarlierChoicesAndHoldsForNewRows() {
        let folds = Folds()
        folds["a", isFound: true] = false
        #expect(!folds["a", isFound: true] && folds["found", isFound: true] && !folds["new", isFound: false])
        folds.toggleAll()
        #expect(folds["a", isFound: true] && folds["new", isFound: false])
    }

    @Test func everyScreenHasALink() throws {
        let id = "0126441a-b820-4cf2-bade-1b3ae764b52c"
        let places: [(String, Navigation.Destination, [Navigation.Screen], Navigation.Sheet?)] = [
            ("home", .home, [], nil), ("Sessions", .sessions, [], nil), ("settings", .settings, [], nil),
            ("trash", .sessions, [.trash], nil), ("devices", .settings, [.devices], nil),
            ("inbox", .inbox, [], nil),
            ("sessions/\(id)/changes", .home, [.chat(sessionID: id), .review(sessionID: id)], nil),
            ("sessions/new", .home, [], .newSession()),
            ("search", .search, [], nil), ("projects", .projects, [], nil), ("usage", .usage, [], nil),
            ("search?q=Two%20Words", .sessions, [.search(text: "Two Words")], nil),
            ("projects/\(id)", .projects, [.project(id: id)], nil),
            ("projects/\(id)/search?q=x", .projects, [.project(id: id), .search(text: "x", projectID: id)], nil),
            ("sessions/\(id)?at=msg_A", .home, [.chat(sessionID: id, messageID: "msg_A")], nil),
            (
                "sessions/\(id)/subagent?name=toolu_B&at=m", .home,
                [.chat(sessionID: id), .subagent(sessionID: id, name: "toolu_B", messageID: "m")], nil
            ),
            ("sessions/\(id.uppercased())", .home, [.chat(sessionID: id)], nil),
            ("sessions/\(id)/info", .home, [.chat(sessionID: id)], .sessionInfo(sessionID: id)),
            ("skills", .skills, [], nil), ("mcp", .mcp, [], nil), ("plugins", .plugins, [], nil),
            ("skills/PDF-tools", .skills, [.setup(.skill(id: "PDF-tools"))], nil),
            ("skills/PDF-tools/edit", .skills, [], .editor(.skill(id: "PDF-tools"))),
            ("skills/search?q=pdf", .skills, [.setup(.skillSearch(text: "pdf"))], nil),
            ("skills/preview?repo=a/b", .skills, [.setup(.skillPreview(repository: "a/b", path: ""))], nil),
            ("mcp/new?scope=local", .mcp, [], .newMCPServer(.local)),
            ("plugins/browse", .plugins, [.setup(.pluginOffers)], nil),
            ("plugins/marketplaces", .plugins, [.setup(.marketplaces)], nil),
            ("settings/edit?scope=../x", .settings, [], .editor(.settings(.user))),
            ("settings/instructions?scope=project", .settings, [], .editor(.instructions(.project))),
            ("settings/values", .settings, [.setup(.effectiveSettings)], nil),
            ("settings/permissions", .settings, [.setup(.permissionRules)], nil),
            ("settings/github", .settings, [.setup(.gitHubToken)], nil),
            ("changes", .changes, [], nil), ("changes/\(id)", .changes, [.setup(.change(id: id))], nil),
        ]
        for (path, destination, screens, sheet) in places {
            var navigation = Navigation()
            navigation.follow(try #require(URL(string: "ils://\(path)").flatMap(DeepLink.init)))
            #expect(
                (navigation.destination, navigation.path, navigation.sheet) == (destination, screens, sheet), "\(path)")
        }
        for wrong in [
            "ils://sessions/../../servers", "ils://sessions/:id", "ils://nowhere", "ils://skills/preview",
            "https://home",
        ] {
            #expect(URL(string: wrong).flatMap(DeepLink.init) == nil)
        }
    }

    @Test func aReplyCannotLinkIntoTheApp() {
        let links = ["https://a.test", "MAILTO:a@a.test", "ils://pair#X", "tel:1", "/relative"].compactMap(
            URL.init(string:))
        #expect(links.map(ReplyLink.isSafe) == [true, true, false, false, false])
    }

    @Test func theTenMostRecentServersAreKept() {
        var list = ServerList()
        let servers = (0...10).map { SavedServer(id: UUID(), address: URL(filePath: "/"), name: "\($0)") }
        for server in servers + [servers[5]] { list.activate(server) }
        #expect(list.all.map(\.name) == ["5", "10", "9", "8", "7", "6", "4", "3", "2", "1"])
    }

    @Test func aFileThatCannotBeUnderstoodIsSetAside() async throws {
        try await withScratchFolder { path in
            let folder = URL(filePath: path)
            try Data("{half".utf8).write(to: folder.appending(path: "servers.json"))
            #expect(await FileStore(folder: folder).load("servers") as ServerList? == nil)
            #expect(try Data(contentsOf: folder.appending(path: "servers.unreadable.json")) == Data("{half".utf8))
        }
    }

    @Test func theWindowStaysWholeAndBoundedWhileMessagesArriveBetweenRequestAndAnswer() {
        for seed in 0..<20 {
            var random = Seeded(seed)
            let message = { (number: Int) in
                Message(id: "\(number)", sessionId: "s", role: .user, blocks: [.text("\(number)")], createdAt: Date())
            }
            var all = (0..<340).map(message)
            let page = { (stretch: Window) in
                Page(items: Page(of: all, in: stretch).items, total: all.count, hasMore: false, offset: stretch.offset)
            }
            var window = ChatWindow(sessionID: "s")
            window.load(end: page(Window(offset: 240, limit: 100)))
            for _ in 0..<25 {
                let goesBack = Int.random(in: 0..<3, using: &random) > 0
                let answer = (goesBack ? window.earlier : window.later).map(page)
                for _ in 0..<Int.random(in: 0...25, using: &random) {
                    window.apply(.user(MessagePart(messageId: "\(all.count)", content: message(all.count).blocks)))
                    all.append(message(all.count))
                }
                if let answer { if goesBack { window.add(earlier: answer) } else { window.add(later: answer) } }
                let shown = window.shown.rows(in: "/").compactMap { Int($0.id.dropLast(2)) }
                #expect(
                    zip(shown, shown.dropFirst()).allSatisfy { $0 + 1 == $1 } && window.messageCount <= 300,
                    "seed \(seed)")
            }
        }
    }

    @Test func aJumpAnywhereLeadsToTheEndWithoutAGap() {
        let all = (0..<750).map {
            Message(id: "\($0)", sessionId: "s", role: .user, blocks: [.text("\($0)")], createdAt: Date())
        }
        let page = { (stretch: Window) in
            Page(items: Page(of: all, in: stretch).items, total: all.count, hasMore: false, offset: stretch.offset)
        }
        for start in [0, 549, 550, 551, 650] {
            var window = ChatWindow(sessionID: "s")
            window.load(end: page(Window(offset: 650, limit: 100)))
            window.jump(to: page(Window(offset: start, limit: 100)))
            let shown = { window.shown.rows(in: "/").compactMap { Int($0.id.dropLast(2)) } }
            #expect(shown().first == start && window.isInPast == (start < 550))
            while let later = window.later { window.add(later: page(later)) }
            #expect(shown() == Array(750 - shown().count..<750))
        }
    }

    @Test func aNewTopKeepsTheRowsBelowOnlyIfTheyJoinUp() {
        let sessions = { (ids: [Int]) in ids.map { Session(id: "\($0)", projectPath: "/", createdAt: .distantPast) } }
        var loaded = LoadedSessions()
        let added = [loaded.append(sessions([1, 2, 3, 4])), loaded.append(sessions([4, 5, 6]))]
        #expect(added == [4, 2])
        loaded.load(top: sessions([5, 1, 3]), keepingRest: true)
        #expect(loaded.newestFirst == sessions([5, 1, 3, 4, 6]))
        loaded.load(top: sessions([9, 8, 7]), keepingRest: true)
        #expect(loaded.newestFirst == sessions([9, 8, 7]))
    }

    @Test func thePictureUsedLongestAgoMakesRoom() {
        let addresses = (0..<4).map { BlockAddress(sessionId: "s", messageId: "m", block: $0) }
        let third = Data(count: PictureCache.byteLimit / 3)
        var cache = PictureCache()
        for address in addresses.prefix(3) { cache.keep(third, at: address) }
        _ = cache.picture(at: addresses[0])
        cache.keep(third, at: addresses[3])
        #expect(addresses.map { cache.picture(at: $0) != nil } == [true, false, true, true])
    }

    @Test func onlyTheLastTwentyChatsAreCached() async throws {
        try await withScratchFolder { path in
            let cache = ChatCache(FileStore(folder: URL(filePath: path)))
            for number in 0...20 {
                let session = Session(id: "\(number)", projectPath: "/", createdAt: Date())
                await cache.save(ChatCache.Entry(session: session, end: Page(items: [], total: 0, hasMore: false)))
            }
            #expect(await [cache.load("0"), cache.load("1")].map(\.?.session.id) == [nil, "1"])
        }
    }

    @Test func aRefreshIsShownUnlessANewerOneHasBeen() {
        var order = RequestOrder()
        let (first, second, third) = (order.next(), order.next(), order.next())
        let shown = [first, third, second].map { order.admits(responseTo: $0) }
        #expect(shown == [true, true, false])
        let (failed, outdated) = (order.next(), order.next())
        #expect(!order.admits(failureOf: failed) && order.admits(failureOf: outdated))
        order.dropPending()
        let isShown = order.admits(responseTo: outdated)
        #expect(!isShown)
    }
}
