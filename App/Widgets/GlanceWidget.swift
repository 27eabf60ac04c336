import ILSPush
import ILSShared
import SwiftUI
import WidgetKit

/// What needs the user, and the plan's limit.
struct GlanceWidget: Widget {
    var body: some WidgetConfiguration {
        StaticConfiguration(kind: "glance", provider: GlanceProvider()) { entry in GlanceView(entry: entry) }
            .configurationDisplayName("What needs you")
            .supportedFamilies([.systemSmall, .systemMedium, .accessoryRectangular])
    }
}

struct GlanceEntry: TimelineEntry {
    var date = Date()
    var glance = SharedStore(Keychain.shared).glance
}

/// The app and each push reload it.
struct GlanceProvider: TimelineProvider {
    func placeholder(in context: Context) -> GlanceEntry { GlanceEntry() }

    func getSnapshot(in context: Context, completion: @escaping (GlanceEntry) -> Void) { completion(GlanceEntry()) }

    func getTimeline(in context: Context, completion: @escaping (Timeline<GlanceEntry>) -> Void) {
        let now = GlanceEntry()
        let later = now.glance.resets.filter { $0 > now.date }.map { GlanceEntry(date: $0, glance: now.glance) }
        completion(Timeline(entries: [now] + later, policy: .never))
    }
}

struct GlanceView: View {
    let entry: GlanceEntry
    @Environment(\.widgetFamily) private var family

    var body: some View {
        VStack(alignment: .leading) {
            Text(entry.glance.headline).font(.headline)
            Text(entry.glance.detail).font(.caption)
            if family != .accessoryRectangular, let limit = entry.glance.limit(at: entry.date) {
                Spacer()
                Text(verbatim: "\(limit.name): \(Int(limit.usedPercent))%").font(.caption)
                ProgressView(value: limit.usedPercent / 100)
            }
            if let time = entry.glance.updatedAt {
                Text(verbatim: "As of " + time.formatted(.dateTime.weekday().hour().minute())).font(.caption2)
            }
        }
        .frame(maxWidth: .infinity, alignment: .leading)
        .containerBackground(.background, for: .widget)
        .widgetURL(entry.glance.link)
    }
}
