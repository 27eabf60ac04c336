import ILSKit
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct LoginAndHookScreenTests {
    @Test func aHookFormNamesItsWrongFieldAndKeepsWhatWasTyped() async throws {
        try await Phone.run { phone in
            let (hooks, form) = (
                HookListModel(in: try phone.workspace), HookFormModel(nil, scope: .user, in: try phone.workspace)
            )
            phone.show { await hooks.run() }
            (form.form.action, form.form.matcher, form.form.timeout) = ("make format", "Edit", "soon")
            await form.save()
            #expect(form.problem?.contains("timeout") == true && form.form.action == "make format")
            form.form.timeout = "30"
            await form.save()
            try await phone.wait { hooks.hooks.map(\.title) == ["PostToolUse · Edit"] }
            #expect(HookForm(hooks.hooks[0].definition) == form.form)
        }
    }

    @Test func theLoginSheetShowsTheLinkAndPassesOnTheCode() async throws {
        let cli = """
            #!/bin/sh
            case "$2" in
            login) echo "Visit https://login.example/\(String(repeating: "x", count: 600))"; read code; echo "$code" >code;;
            status) [ -e "$HOME/code" ] && echo '{"loggedIn": true}' || echo '{"loggedIn": false}';;
            *) echo 9.0.0;;
            esac
            """
        let install = { (box: Sandbox) in
            try box.write(cli, to: "claude", mode: 0o700)
            box.environment["ILS_CLAUDE"] = "\(box.home)/claude"
        }
        try await Phone.run(before: install) { phone in
            let workspace = try phone.workspace
            workspace.actOnBanner()
            #expect(workspace.navigation.sheet == .claudeLogin)
            let login = ClaudeLoginModel(in: workspace)
            phone.show { await login.run() }
            try await phone.wait { login.page?.path().count == 601 }
            login.code = "abc#1 "
            await login.send()
            try await phone.wait { workspace.connection.banner == nil }
            #expect(phone.box.read("code") == "abc#1\n")
            try await phone.box.endTerminals()
        }
    }
}
