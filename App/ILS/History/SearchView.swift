import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct SearchView: View {
    private let workspace: Workspace
    @State private var model: SearchModel
    @State private var showsFilters = false

    init(text: String = "", projectID: String? = nil, sessionID: String? = nil, workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: SearchModel(text: text, projectID: projectID, sessionID: sessionID, in: workspace))
    }

    init(text: String, form: SearchForm, workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: SearchModel(text: text, form: form, in: workspace))
    }

    var body: some View {
        List {
            filters.listRowBackground(Theme.card)
            Note(model.note, tone: .neutral)
            IndexProgress(connection: workspace.connection)
            if model.state == .loaded {
                results
            } else {
                LoadStateView(state: model.state) { await model.refresh() }.listRowBackground(Color.clear)
            }
        }
        .navigationTitle(model.title)
        .searchable(
            text: $model.text, placement: .navigationBarDrawer(displayMode: .always), prompt: Text(Phrase.searchPrompt)
        )
        .textInputAutocapitalization(.never)
        .autocorrectionDisabled()
        .scrollDismissesKeyboard(.interactively)
        .refreshable { await model.refresh() }
        .task(id: model.query) { await model.load() }
        .task { await model.run() }
    }

    private var filters: some View {
        DisclosureGroup(isExpanded: $showsFilters) {
            ChoicePicker(title: "Kind", selection: $model.form.kind, choices: SearchForm.kinds)
            ChoicePicker(title: "Date", selection: $model.form.period, choices: SearchForm.periods)
            if model.form.sessionID.isEmpty {
                ChoicePicker(title: "Project", selection: $model.form.projectID, choices: model.projects)
                TextField(SearchForm.fileLabel, text: $model.form.file).codeInput()
            }
        } label: {
            Text("Filters")
        }
    }

    private var results: some View {
        Section(model.summary ?? "") {
            ForEach(model.hits, id: \.screen) { hit in
                NavigationLink(value: hit.screen) { HitSummary(hit: hit) }.listRowBackground(Theme.card)
                if let label = hit.moreLabel {
                    NavigationLink(label, value: model.screen(forOthersOf: hit)).font(.footnote).listRowBackground(
                        Theme.card)
                }
            }
            if model.hasMore {
                Button(Phrase.showMore) { Task { await model.loadMore() } }
                    .task(id: model.pageCount) { await model.loadMore() }
            }
        }
    }
}

private struct HitSummary: View {
    let hit: SearchHit

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            Text(hit.title).font(.headline).lineLimit(2)
            snippet.font(.subheadline)
            Text(hit.projectName ?? "").font(Theme.code).foregroundStyle(Theme.secondaryText)
            Text(hit.listDetails).font(.footnote).foregroundStyle(Theme.secondaryText)
        }
        .accessibilityElement(children: .combine)
    }

    /// The marks are bold too, for those who cannot tell the colours apart.
    private var snippet: Text {
        hit.pieces.reduce(Text(verbatim: "")) { joined, piece in
            joined + Text(piece.text).bold(piece.isMarked).foregroundStyle(piece.isMarked ? Theme.accent : Theme.text)
        }
    }
}
