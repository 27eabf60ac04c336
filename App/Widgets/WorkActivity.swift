import ActivityKit
import ILSPresentation
import ILSPush
import ILSShared
import SwiftUI
import WidgetKit

/// A server's work on the lock screen and in the Dynamic Island.
struct WorkActivity: Widget {
    var body: some WidgetConfiguration {
        ActivityConfiguration(for: WorkAttributes.self) { context in
            WorkView(context: context).padding().widgetURL(Glance.link(toMachine: context.attributes.serverID))
        } dynamicIsland: { context in
            DynamicIsland {
                DynamicIslandExpandedRegion(.bottom) { WorkView(context: context) }
            } compactLeading: {
                Image(systemName: context.state.symbol)
            } compactTrailing: {
                Text(context.state.count)
            } minimal: {
                Image(systemName: context.state.symbol)
            }
            .widgetURL(Glance.link(toMachine: context.attributes.serverID))
        }
    }
}

struct WorkView: View {
    let context: ActivityViewContext<WorkAttributes>

    var body: some View {
        HStack {
            Image(systemName: context.state.symbol).font(.title2).accessibilityHidden(true)
            VStack(alignment: .leading) {
                Text(context.state.headline).font(.headline)
                Text(context.state.note(on: context.attributes.name, isStale: context.isStale)).font(.caption)
            }
            Spacer()
            if !context.isStale, let start = context.state.start {
                Text(start, style: .timer).multilineTextAlignment(.trailing).frame(maxWidth: 80)
            }
        }
    }
}
