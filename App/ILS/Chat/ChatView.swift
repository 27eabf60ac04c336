import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ChatView: View {
    private let workspace: Workspace
    @State private var model: ChatModel

    init(sessionID: String, messageID: String?, workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: ChatModel(sessionID: sessionID, at: messageID, in: workspace))
    }

    var body: some View {
        content
            .frame(maxWidth: .infinity, maxHeight: .infinity)
            .safeAreaInset(edge: .bottom, spacing: 0) { foot }
            .navigationTitle(model.session?.title ?? "")
            .navigationBarTitleDisplayMode(.inline)
            .toolbar {
                ToolbarItem(placement: .principal) { heading }
                ToolbarItemGroup(placement: .topBarTrailing) {
                    changesLink
                    menu
                }
            }
            .sensoryFeedback(.warning, trigger: model.approvalsAsked)
            .task { await model.run() }
    }

    @ViewBuilder private var content: some View {
        if (model.state == .loaded && !model.rows.isEmpty) || !model.outbox.messages(in: model.sessionID).isEmpty {
            ConversationView(model: model, workspace: workspace)
        } else if model.state != .loaded {
            LoadStateView(state: model.state) { model.retry() }
        } else {
            ContentUnavailableView(
                Phrase.welcome, systemImage: "terminal", description: Text(model.session?.projectPath ?? ""))
        }
    }

    @ViewBuilder private var foot: some View {
        if let session = model.session {
            VStack(spacing: 0) {
                if let next = model.nextWaiting {
                    Button(HomePhrase.next(next.origin)) { workspace.navigation.openChat(next.sessionID) }
                        .buttonStyle(WideButtonStyle())
                        .lineLimit(1)
                        .padding(.horizontal, Theme.Space.medium)
                }
                if let bar = model.taskBar { TaskBarView(bar: bar, sessionID: session.id) }
                RunBar(session: session, workspace: workspace)
                if let card = model.externalSessionCard {
                    ExternalSessionCardView(card: card, session: session, actions: workspace.actions)
                } else {
                    if let question = model.trustQuestion { TrustCardView(question: question, chat: model) }
                    ComposerView(chat: model, composer: model.composer)
                }
            }
        }
    }

    private var heading: some View {
        VStack {
            Text(model.session?.title ?? "").font(.headline)
            HStack(spacing: Theme.Space.tiny) {
                Text(model.session?.subtitle ?? "").foregroundStyle(Theme.secondaryText)
                if let context = model.session?.context {
                    Button(context.label) { workspace.navigation.present(.context(sessionID: model.sessionID)) }
                        .layoutPriority(1)
                }
            }
            .font(.caption)
        }
        .lineLimit(1)
    }

    @ViewBuilder private var changesLink: some View {
        if !workspace.navigation.showsReview {
            NavigationLink(value: Navigation.Screen.review(sessionID: model.sessionID)) {
                Label("Changes", systemImage: "plus.forwardslash.minus")
            }
        }
    }

    @ViewBuilder private var menu: some View {
        if let session = model.session {
            Menu {
                Button(model.folds.toggleLabel, systemImage: "chevron.up.chevron.down") { model.folds.toggleAll() }
                LineNumbersToggle()
                Button(HomePhrase.find, systemImage: "magnifyingglass") {
                    workspace.navigation.path.append(.find(sessionID: session.id))
                }
                if !session.isReadOnly {
                    Button(HomePhrase.sideQuestion, systemImage: "questionmark.circle") {
                        workspace.navigation.present(.sideQuestion(sessionID: session.id))
                    }
                }
                SessionMenuItems(session: session, workspace: workspace)
            } label: {
                Label(Phrase.sessionActions, systemImage: "ellipsis.circle")
            }
        }
    }

}
