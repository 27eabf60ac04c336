import ILSPresentation
import ILSScreens
import SwiftUI

struct RemoteSetupView: View {
    @State private var model: RemoteSetupModel

    init(workspace: Workspace) { _model = State(initialValue: RemoteSetupModel(in: workspace)) }

    var body: some View {
        List {
            if let list = model.list {
                Text(list.headline).font(.headline).listRowBackground(Color.clear)
                ForEach(list.items) { item in section(for: item).listRowBackground(Theme.card) }
                test.listRowBackground(Theme.card)
            } else {
                LoadStateView(state: model.state) { await model.refresh() }.listRowBackground(Color.clear)
            }
        }
        .navigationTitle(RemoteSetupList.title)
        .refreshable { await model.refresh() }
        .task { await model.run() }
    }

    private func section(for item: RemoteSetupList.Item) -> some View {
        Section {
            VStack(alignment: .leading, spacing: Theme.Space.tiny) {
                HStack {
                    Text(item.title).font(.headline)
                    Spacer()
                    Badge(item.state)
                }
                Note(item.detail, tone: .neutral)
                Note(item.caution)
            }
            .accessibilityElement(children: .combine)
            Button(item.action) { Task { await model.act(on: item) } }.disabled(model.isBusy)
        }
    }

    private var test: some View {
        Section {
            Button(RemoteSetupList.testTitle) { Task { await model.sendTest() } }.disabled(model.isBusy)
            ForEach(model.testResults, id: \.self) { result in
                Note(result.text, tone: result.tone)
            }
            if model.canConfirm { Button(AlertWording.itArrived) { Task { await model.confirm() } } }
        } footer: {
            Text(RemoteSetupList.testAdvice)
        }
    }
}
