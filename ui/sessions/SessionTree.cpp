#include "ui/sessions/SessionTree.h"

#include "core/base/StableSort.h"
#include "ui/team/TeammateBadge.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Formatting.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {
namespace {

constexpr int idRole = Qt::UserRole;
constexpr int rootRole = Qt::UserRole + 1;

constexpr int teammateRole = Qt::UserRole + 2;

constexpr int hostRole = Qt::UserRole + 3;

QString ageText(const QDateTime &time)
{
    const QDateTime now = QDateTime::currentDateTime();
    const std::chrono::seconds age(time.secsTo(now));
    const qint64 days = time.daysTo(now);
    if (age < 1min)
        return SessionTree::tr("Just now");
    if (age < 1h)
        return SessionTree::tr("%1 min ago").arg(age / 1min);
    if (days == 0)
        return SessionTree::tr("%1 h ago").arg(age / 1h);
    if (days == 1)
        return SessionTree::tr("Yesterday");
    if (days < 7)
        return SessionTree::tr("%1 days ago").arg(days);
    return days < 14 ? SessionTree::tr("Last week") : timeOrDateText(time);
}

constexpr QStringView pinnedGroup = u"pinned";
constexpr QStringView archivedGroup = u"archived";

QString groupOf(const SessionTree::Entry &entry)
{
    return entry.marks.testFlag(SessionMark::Archived) ? archivedGroup.toString()
        : entry.marks.testFlag(SessionMark::Pinned)    ? pinnedGroup.toString()
                                                       : entry.status.folder();
}

struct Badge {
    QString icon;
    ColourRole tone;
    QString text;
};

Badge badgeOf(const LinkStatus &link)
{
    using enum LinkStatus::State;
    switch (link.state) {
    case Connecting:
        return {u"server"_s, &Theme::accent, SessionTree::tr("Connecting")};
    case Connected:
        return {u"server"_s, &Theme::green, SessionTree::tr("Connected")};
    case Reconnecting:
        return {u"server"_s, &Theme::amber, SessionTree::tr("Reconnecting")};
    case Offline:
        break;
    }
    return {u"server"_s, &Theme::faint, SessionTree::tr("Not connected")};
}

Badge badgeOf(const SessionStatus &status)
{
    using enum SessionStatus::State;
    if (status.hasDraft && !status.isBusy() && status.state != Failed)
        return {u"dot"_s, &Theme::amber, SessionTree::tr("Needs review")};
    if (!status.isBusy() && std::ranges::any_of(status.team, [](const TeammateStatus &member) {
            return member.attempt.has_value();
        }))

        return {u"dot"_s, &Theme::amber, SessionTree::tr("Waits for you")};
    switch (status.state) {
    case Working:
        return {u"spinner"_s, &Theme::accent, SessionTree::tr("Running")};
    case WaitsForUser:
        return {u"dot"_s, &Theme::amber,
                status.filesToReview > 0 ? SessionTree::tr("Needs review")
                                         : SessionTree::tr("Waits for you")};
    case Done:
        return {u"check"_s, &Theme::faint, SessionTree::tr("Done")};
    case Stopped:
        return {u"ban"_s, &Theme::faint, SessionTree::tr("Stopped")};
    case Failed:
        return {u"alert"_s, &Theme::red, SessionTree::tr("Failed")};
    case Stored:
        return {u"check"_s, &Theme::faint, ageText(status.modified)};
    case New:
        break;
    }
    return {u"chat"_s, &Theme::faint, SessionTree::tr("Ready")};
}

} // namespace

SessionTree::SessionTree(QWidget *parent)
    : QTreeWidget(parent)
{
    setObjectName(u"sessions"_s);
    setAccessibleName(tr("Sessions"));
    setUpForSpanDelegate(*this);
    setItemDelegate(new SpanDelegate(28, [this](const QModelIndex &index) { return describe(index); }, this));

    // Moving the current item does not pick a session, because opening a stored session runs its hooks and
    // takes its lock.
    connect(this, &QTreeWidget::itemClicked, this, &SessionTree::activate);
    connect(this, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem *item) {
        if (item->parent() || item->data(0, hostRole).isValid())
            activate(item);
    });
    const auto report = [this](const QTreeWidgetItem *project) {
        if (project->parent())
            return;
        if (const QString group = project->data(0, rootRole).toString(); group == archivedGroup)
            m_showsArchive = project->isExpanded();
        else
            emit projectToggled(group, project->isExpanded());
    };
    connect(this, &QTreeWidget::itemExpanded, this, report);
    connect(this, &QTreeWidget::itemCollapsed, this, report);
}

void SessionTree::present(const QList<Entry> &entries, const QStringList &collapsed, bool isSearch)
{
    const QSignalBlocker silence(this);
    QStringList order = m_links.keys();
    m_entries.clear();
    for (const Entry &entry : entries) {
        order << groupOf(entry) << entry.id;
        std::ranges::transform(entry.status.team, std::back_inserter(order), &TeammateStatus::name);
        m_entries.insert(entry.id, entry);
    }
    if (std::exchange(m_order, order) != order)
        rebuild(entries);

    for (const auto &[host, item] : m_hostItems.asKeyValueRange()) {
        item->setToolTip(0, plainToolTip(m_links[host].problem));
        item->setData(0, Qt::AccessibleDescriptionRole, badgeOf(m_links[host]).text);
    }

    for (const Entry &entry : entries) {
        QTreeWidgetItem *item = m_items.value(entry.id);
        item->setText(0, entry.status.shownTitle());
        item->setToolTip(0, plainToolTip(entry.status.title));
        const QString state = entry.excerpt.isEmpty() ? badgeOf(entry.status).text : entry.excerpt;
        item->setData(0, Qt::AccessibleDescriptionRole,
                      entry.marks.testFlag(SessionMark::Unread) ? tr("Unread. %1").arg(state) : state);
        for (int index = 0; index < item->childCount(); ++index) {
            const TeammateStatus &member = entry.status.team.at(index);
            item->child(index)->setToolTip(
                0, plainToolTip(QString(member.description + u'\n' + member.detail).trimmed()));
            item->child(index)->setData(0, Qt::AccessibleDescriptionRole,
                                        TeammateBadge::of(member).word.text);
        }
        item->parent()->setExpanded(groupOf(entry) == archivedGroup ? m_showsArchive || isSearch
                                                                    : !collapsed.contains(groupOf(entry)));
    }
    viewport()->update();
}

void SessionTree::select(const QString &id, const QString &teammate)
{
    setCurrentItem(m_items.value(id + u'/' + teammate, m_items.value(id)));
}

QString SessionTree::currentId() const
{
    return currentIndex().data(teammateRole).isValid() ? QString() : currentIndex().data(idRole).toString();
}

QString SessionTree::currentHost() const

{
    return currentIndex().data(hostRole).toString();
}

void SessionTree::rebuild(QList<Entry> entries)
{
    clear();
    m_items.clear();
    m_hostItems.clear();
    QHash<QString, QTreeWidgetItem *> projects;
    entries = sortedBy(entries, [](const Entry &entry) {
        return std::tuple(groupOf(entry) == archivedGroup, groupOf(entry) != pinnedGroup, entry.status.host);
    });
    for (const Entry &entry : std::as_const(entries)) {
        const QString group = groupOf(entry);
        QTreeWidgetItem *&project = projects[group];
        if (!project) {
            if (group != pinnedGroup)
                addHostRowsUpTo(group == archivedGroup ? std::nullopt : std::optional(entry.status.host));
            project = new QTreeWidgetItem(this,
                                          {group == pinnedGroup ? tr("Pinned")
                                               : group == archivedGroup
                                               ? tr("Archived")
                                               : HostPath::parse(entry.status.projectName()).path});
            project->setData(0, rootRole, group);
            if (group == entry.status.folder())
                project->setToolTip(0, plainToolTip(withHomeAsTilde(group)));
            project->setFlags(Qt::ItemIsEnabled);
        }
        auto *item = new QTreeWidgetItem(project);
        item->setData(0, idRole, entry.id);
        m_items.insert(entry.id, item);
        for (const TeammateStatus &member : entry.status.team) {
            auto *child = new QTreeWidgetItem(item, {titleOf(member)});
            child->setData(0, idRole, entry.id);
            child->setData(0, teammateRole, member.name);
            m_items.insert(entry.id + u'/' + member.name, child);
        }
        item->setExpanded(true);
    }
    addHostRowsUpTo(std::nullopt);
}

/// Adds the missing rows of the hosts that sort no later than `last`, or of all hosts.
void SessionTree::addHostRowsUpTo(const std::optional<QString> &last)
{
    for (const QString &host : m_links.keys()) {
        if (m_hostItems.contains(host) || (last && host > *last))
            continue;
        QTreeWidgetItem *item = m_hostItems[host] = new QTreeWidgetItem(this, {host});
        item->setData(0, hostRole, host);
        item->setFlags(Qt::ItemIsEnabled);
    }
}

void SessionTree::activate(QTreeWidgetItem *item)
{
    if (item->parent())
        emit picked(item->data(0, idRole).toString(), item->data(0, teammateRole).toString());
    else if (item->data(0, hostRole).isValid())
        emit hostPicked(item->data(0, hostRole).toString());
    else
        item->setExpanded(!item->isExpanded());
}

SpanDelegate::Content SessionTree::describe(const QModelIndex &index) const
{
    if (index.data(hostRole).isValid())
        return describeHost(index);
    if (!index.parent().isValid())
        return {.left = {{index.data().toString(), uiFont(12, QFont::DemiBold), &Theme::muted}},
                .right = {TextSpan::hint(QString::number(model()->rowCount(index)))},
                .indent = SpanDelegate::chevronRoom + 2,
                .chevronIndent = 0,
                .spaceAbove =
                    index.row() > 0 && !index.siblingAtRow(index.row() - 1).data(hostRole).isValid() ? 8 : 0};

    if (index.data(teammateRole).isValid())
        return describeTeammate(index);
    const Entry entry = m_entries.value(index.data(idRole).toString());
    const SessionStatus &status = entry.status;
    const Badge badge = badgeOf(status);
    TextSpans state{{.minWidth = 14}, {badge.text, uiFont(11), badge.tone}};
    if (!entry.excerpt.isEmpty())
        state.last() = {entry.excerpt, uiFont(11), &Theme::faint};
    else if (const int files = status.filesToReview > 0 ? status.filesToReview : status.draftFiles; files > 0)
        state.append({u"· "_s + tr("%n file(s)", nullptr, files), uiFont(11), &Theme::faint, 4});
    if (groupOf(entry) != status.folder() && entry.excerpt.isEmpty())
        state.append({u"· "_s + status.projectName(), uiFont(11), &Theme::faint, 4});
    const bool isUnread = entry.marks.testFlag(SessionMark::Unread);
    const bool standsOut = isUnread || status.isBusy();
    return {.left = {TextSpan::of({badge.icon, badge.tone}),
                     {status.shownTitle(), uiFont(13, standsOut ? QFont::Medium : QFont::Normal),
                      standsOut ? &Theme::text : &Theme::muted}},
            .right = isUnread ? TextSpans{TextSpan::of({u"dot"_s, &Theme::accent, 12})} : TextSpans(),
            .secondLine = state};
}

SpanDelegate::Content SessionTree::describeHost(const QModelIndex &index) const
{
    const QString host = index.data(hostRole).toString();
    const Badge badge = badgeOf(m_links.value(host));
    return {
        .left = {TextSpan::of({badge.icon, badge.tone}), {host, uiFont(12, QFont::DemiBold), &Theme::text}},
        .right = {{badge.text, uiFont(11), badge.tone}},
        .spaceAbove = index.row() > 0 ? 12 : 0};
}

SpanDelegate::Content SessionTree::describeTeammate(const QModelIndex &index) const
{
    const TeammateStatus member =
        m_entries.value(index.data(idRole).toString()).status.team.value(index.row());
    const TeammateBadge badge = TeammateBadge::of(member, 11);
    TextSpans state{{.minWidth = 14}, badge.word};
    if (!member.detail.isEmpty())
        state.append({u"· "_s + member.detail, uiFont(11), &Theme::faint, 4});
    return {.left = {TextSpan::of(badge.icon),
                     {titleOf(member), uiFont(13, member.isBusy() ? QFont::Medium : QFont::Normal),
                      member.isBusy() ? &Theme::text : &Theme::muted}},
            .secondLine = state,
            .indent = 22};
}

} // namespace systole
