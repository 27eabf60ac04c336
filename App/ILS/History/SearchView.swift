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
            MachineFilter(machines: workspace.machines).listRowBackground(Theme.card)
            ForEach(model.parts, id: \.workspace.id) { part in results(of: part) }
        }
        .navigationTitle(model.title)
        .searchable(
            text: $model.text, placement: .navigationBarDrawer(displayMode: .always), prompt: Text(Phrase.searchPrompt)
        )
        .textInputAutocapitalization(.never)
        .autocorrectionDisabled()
        .scrollDismissesKeyboard(.interactively)
        .refreshable { await model.refresh() }
        .task(id: model.query) { await model.loadEverywhere() }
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

    private func results(of part: SearchModel) -> some View {
        Section(part.heading) {
            if part.state != .loaded {
                LoadStateView(state: part.state) { await part.refresh() }.listRowBackground(Color.clear)
            }
            ForEach(part.hits, id: \.screen) { hit in
                Button {
                    part.open(hit.screen)
                } label: {
                    HitSummary(hit: hit).frame(maxWidth: .infinity, alignment: .leading).contentShape(Rectangle())
                }
                .buttonStyle(.plain)
                .listRowBackground(Theme.card)
                if let label = hit.moreLabel {
                    Button(label) { part.open(part.screen(forOthersOf: hit)) }.font(.footnote).listRowBackground(
                        Theme.card)
                }
            }
            if part.hasMore {
                // With other machines below it, a list that grew by itself would keep them out of reach.
                Button(Phrase.showMore) { Task { await part.loadMore() } }
                    .task(id: part.pageCount) { if model.parts.count == 1 { await part.loadMore() } }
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
