import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct MCPLoginView: View {
    @State var model: MCPLoginModel

    var body: some View {
        SheetFrame(title: "Log in to " + model.server.name) {
            Form {
                ProblemSection(problem: model.problem)
                if let login = model.login, let page = model.page {
                    Link(LoginPhrase.openPage, destination: page)
                    Section {
                        TextField(LoginPhrase.pasteLabel, text: $model.pastedAddress).codeInput()
                        Button(LoginPhrase.finish) { Task { await model.finish() } }
                    } footer: {
                        Sentence(login.advice)
                    }
                } else if model.problem == nil {
                    ProgressView()
                }
            }
        }
        .task { await model.run() }
    }
}

struct ClaudeLoginView: View {
    @State var model: ClaudeLoginModel

    var body: some View {
        SheetFrame(title: LoginPhrase.claudeTitle) {
            Form {
                ProblemSection(problem: model.problem)
                Section {
                    if let page = model.page { Link(LoginPhrase.openPage, destination: page) }
                    TextField("Code", text: $model.code).codeInput()
                    Button("Send") { Task { await model.send() } }.disabled(!model.canSend)
                } footer: {
                    Text(LoginPhrase.claudeHint)
                }
                Text(model.output).font(Theme.smallCode).textSelection(.enabled)
            }
        }
        .task { await model.run() }
    }
}
