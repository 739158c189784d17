#include "ui/sessions/SessionSidebar.h"

#include "core/base/StableSort.h"
#include "ui/theme/Style.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Keys.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/widgets/Shortcuts.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxMenuEntries = 15;

SessionTree::Entry entryFor(const StoredSession &stored)
{
    return {stored.id,
            {.host = hostOf(stored.id),
             .root = stored.root,
             .title = stored.title,
             .state = SessionStatus::State::Stored,
             .modified = stored.modified,
             .hasDraft = stored.hasDraft},
            {},
            stored.marks};
}

/// A search box that shows its keyboard shortcut while it is empty and unfocused.
class SearchEdit : public QLineEdit
{
protected:
    void paintEvent(QPaintEvent *event) override
    {
        QLineEdit::paintEvent(event);
        QPainter painter(this);
        if (text().isEmpty() && !hasFocus())
            paintSpans(painter, rect().adjusted(0, 0, -8, 0), {},
                       {{shortcutText(*this, u"searchSessions"_s), uiFont(11), &Theme::faint}});
    }
};

/// Shows the key that opens the settings, which the user may change.
class SettingsKeyHint : public QWidget
{
protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        paintSpans(painter, rect(), {}, {{shortcutText(*this, u"settings"_s), uiFont(11), &Theme::faint}});
    }
};

} // namespace

SessionSidebar::SessionSidebar(Hosts &hosts, QStringList &collapsedProjects, QWidget *parent)
    : Surface(&Theme::panel, Qt::RightEdge, parent)
    , m_hosts(hosts)
    , m_collapsedProjects(collapsedProjects)
    , m_search(new SearchEdit)
    , m_searchRow(makeSearchRow())
    , m_heading(new SpanLabel({{tr("Sessions"), uiFont(12, QFont::DemiBold), &Theme::muted}}))
    , m_tree(new SessionTree)
    , m_jobs(new JobTree)
    , m_emptyTitle(new TextLabel({}, uiFont(13, QFont::Medium)))
    , m_emptyHint(new TextLabel({}, uiFont(12), &Theme::faint))
    , m_emptyState(makeEmptyState())
{
    setFixedWidth(248);
    m_heading->setContentsMargins(16, 10, 16, 10);
    auto *settings = new Button(tr("Settings"), Button::Look::Flat);
    settings->setHeight(32);
    settings->setLeadingIcon({u"sliders"_s});

    QVBoxLayout *layout = column(this, {0, 0, 1, 0});
    layout->addWidget(m_heading);
    layout->addWidget(m_searchRow);
    layout->addWidget(m_tree, 1);
    layout->addWidget(m_emptyState, 1);
    layout->addWidget(m_jobs);
    QHBoxLayout *footer = addBar(layout, 40, Qt::TopEdge, &Theme::panel);
    footer->setContentsMargins(3, 0, 16, 0);
    footer->addWidget(settings);
    footer->addWidget(new SettingsKeyHint, 1);
    addTreeActions();
    refresh();

    connect(settings, &Button::clicked, this, &SessionSidebar::settingsRequested);
    connect(m_tree, &SessionTree::picked, this, &SessionSidebar::pick);
    connect(m_tree, &SessionTree::hostPicked, this, &SessionSidebar::hostPicked);
    connect(m_tree, &SessionTree::projectToggled, this, [this](const QString &root, bool isOpen) {
        if (m_found)
            return;
        m_collapsedProjects.removeAll(root);
        if (!isOpen)
            m_collapsedProjects.append(root);
    });
}

SessionSidebar::~SessionSidebar()
{
    m_searching.request_stop();
}

QWidget *SessionSidebar::makeSearchRow()
{
    m_search->setObjectName(u"sessionSearch"_s);
    m_search->setProperty(Style::compactProperty, true);
    m_search->setFont(uiFont(12));
    m_search->setPlaceholderText(tr("Search"));
    m_search->setAccessibleName(tr("Search all sessions"));
    m_search->addAction(toQIcon({u"search"_s, &Theme::faint}), QLineEdit::LeadingPosition)
        ->setText(tr("Search"));
    m_search->installEventFilter(this);
    auto *add = new Button(tr("New"));
    add->setObjectName(u"newSession"_s);
    add->setLeadingIcon({u"plus"_s, &Theme::text});
    connect(m_search, &QLineEdit::textChanged, this, &SessionSidebar::search);
    connect(add, &Button::clicked, this, &SessionSidebar::newSessionRequested);

    auto *widget = new QWidget;
    QHBoxLayout *layout = row(widget, {8, 8, 8, 8}, 8);
    layout->addWidget(m_search, 1);
    layout->addWidget(add);
    return widget;
}

QWidget *SessionSidebar::makeEmptyState()
{
    auto *widget = new QWidget;
    QVBoxLayout *layout = column(widget, {48, 0, 48, 0}, 4);
    layout->addStretch();
    layout->addWidget(new SpanLabel({TextSpan::of({u"chat"_s, &Theme::faint, 20})}), 0, Qt::AlignHCenter);
    layout->addSpacing(4);
    m_emptyTitle->setObjectName(u"noSessions"_s);
    for (TextLabel *label : {m_emptyTitle, m_emptyHint}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addStretch();
    return widget;
}

void SessionSidebar::addTreeActions()
{
    QAction *rename =
        m_tree->addAction(tr("&Rename…"), Qt::Key_F2, this, [this] { askToRename(m_tree->currentId()); });
    QAction *erase = m_tree->addAction(tr("&Delete…"), Qt::Key_Delete, this, [this] {
        if (const QString host = m_tree->currentHost(); !host.isEmpty())
            emit hostRemovalRequested(host);

        else
            askToDelete(m_tree->currentId());
    });
    rename->setShortcutContext(Qt::WidgetShortcut);
    erase->setShortcutContext(Qt::WidgetShortcut);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_tree, &QWidget::customContextMenuRequested, this, &SessionSidebar::showTreeMenu);
    // The selection marks the session that is shown. It may differ only while the tree has focus, so the
    // event filter restores it when the focus leaves.
    m_tree->installEventFilter(this);
}

void SessionSidebar::showTreeMenu(const QPoint &position)
{
    const QString id = m_tree->currentId();
    const QString host = m_tree->currentHost();
    if (host.isEmpty() && statusOf(id).title.isEmpty())
        return;
    auto *menu = new QMenu(m_tree);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto addToggle = [&](SessionMark mark, const QString &setting, const QString &clearing) {
        menu->addAction(marksOf(id).testFlag(mark) ? clearing : setting, this,
                        [this, id, mark] { toggleMark(id, mark); });
    };
    if (host.isEmpty()) {
        addToggle(SessionMark::Pinned, tr("&Pin"), tr("Un&pin"));
        addToggle(SessionMark::Archived, tr("&Archive"), tr("Un&archive"));
        addToggle(SessionMark::Unread, tr("Mark as &Unread"), tr("Mark as R&ead"));
        menu->addSeparator();
        menu->addActions(m_tree->actions());
    } else {
        menu->addAction(tr("&Connect"), this, [this, host] { emit hostPicked(host); })
            ->setEnabled(!m_links.value(host).isConnected());
        menu->addAction(tr("&Remove from the List"), this, [this, host] { emit hostRemovalRequested(host); });
    }
    menu->popup(m_tree->viewport()->mapToGlobal(position));
}

void SessionSidebar::setLink(const QString &host, const LinkStatus &link)
{
    m_links.insert(host, link);
    refresh();
}

void SessionSidebar::removeHost(const QString &host)
{
    m_links.remove(host);
    m_entries.removeIf([&host](const Entry &entry) { return entry.status.host == host; });
    search();
}

void SessionSidebar::loadStored(const QString &host)
{
    whenFinished(m_hosts.backendOf(host).listSessions(), this, [this](const QList<StoredSession> &sessions) {
        for (const StoredSession &stored : sessions) {
            if (stored.root.isEmpty() || std::ranges::count(m_entries, stored.id, &Entry::id) > 0)
                continue;
            // Open sessions have no time, and come first. A job may have added a session since the last call.
            const auto older = std::ranges::find_if(std::as_const(m_entries), [&stored](const Entry &entry) {
                return entry.status.modified.isValid() && entry.status.modified < stored.modified;
            });
            m_entries.insert(older, entryFor(stored));
        }
        refresh();
        emit loaded();
    });
}

void SessionSidebar::setStatus(const QString &id, const SessionStatus &status, SessionMarks marks)
{
    if (const auto listed = std::ranges::find(m_entries, id, &Entry::id); listed == m_entries.end())
        m_entries.prepend({id, status, {}, marks});
    else if (std::exchange(listed->status, status).isListedAs(status))
        return;
    refresh();
}

void SessionSidebar::remove(const QString &id)
{
    const auto isIt = [&id](const Entry &entry) { return entry.id == id; };
    m_entries.removeIf(isIt);
    if (m_found)
        m_found->removeIf(isIt);
    refresh();
}

void SessionSidebar::setCurrent(const QString &id, const QString &teammate)
{
    m_currentId = id;
    m_currentTeammate = teammate;
    m_tree->select(id, teammate);
}

void SessionSidebar::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

QMenu *SessionSidebar::makeMenu(const QString &folder, const QString &exceptId)
{
    auto menu = std::make_unique<QMenu>(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Entry &entry : std::as_const(m_entries)) {
        if (entry.status.folder() == folder && entry.id != exceptId
            && menu->actions().size() < maxMenuEntries)
            menu->addAction(plainCaption(entry.status.shownTitle()) + u'\t'
                                + timeOrDateText(entry.status.modified),
                            this, [this, id = entry.id] { emit sessionPicked(id, {}); });
    }
    return menu->isEmpty() ? nullptr : menu.release();
}

void SessionSidebar::setMark(const QString &id, SessionMark mark, bool isSet)
{
    const Entry entry = entryOf(id);
    if (entry.status.title.isEmpty() || entry.marks.testFlag(mark) == isSet)
        return;
    setStatus(id, entry.status, entry.marks);
    std::ranges::find(m_entries, id, &Entry::id)->marks.setFlag(mark, isSet);
    refresh();
    whenFinished(backendFor(id).markSession(id, mark, isSet), this, [this, mark](const Result<void> &saved) {
        if (!saved && mark != SessionMark::Unread)
            MessageDialog::inform(window(), tr("The mark was not saved"), saved.error().message);
    });
    emit marksChanged(id, mark, isSet);
}

void SessionSidebar::toggleMark(const QString &id, SessionMark mark)
{
    setMark(id, mark, !marksOf(id).testFlag(mark));
}

QString SessionSidebar::nextNeedingAttention(const QString &id) const
{
    const qsizetype start = std::ranges::find(m_entries, id, &Entry::id) - m_entries.begin();
    for (qsizetype step = 1; step <= m_entries.size(); ++step) {
        const Entry &entry = m_entries.at((start + step) % m_entries.size());
        const bool waits = entry.status.state == SessionStatus::State::WaitsForUser
            || (entry.status.draftFiles > 0 && !entry.status.isBusy());
        if (entry.id != id && !entry.marks.testFlag(SessionMark::Archived)
            && (waits || entry.marks.testFlag(SessionMark::Unread)))
            return entry.id;
    }
    return {};
}

void SessionSidebar::askToRename(const QString &id)
{
    const auto rename = [this, id](const QString &title) {
        whenFinished(backendFor(id).renameSession(id, title), this,
                     [this, id, title](const Result<void> &done) {
                         if (!done) {
                             MessageDialog::inform(window(), tr("It was not renamed"), done.error().message);
                             return;
                         }
                         SessionStatus status = statusOf(id);
                         status.title = title;
                         setStatus(id, status, marksOf(id));
                         emit renamed(id, title);
                     });
    };
    if (const QString title = statusOf(id).title; !title.isEmpty())
        MessageDialog::askForLine(window(), tr("Rename the session"), title, tr("Rename"), rename);
}

void SessionSidebar::askToDelete(const QString &id)
{
    const SessionStatus status = statusOf(id);
    if (status.title.isEmpty())
        return;
    QString text = tr("“%1” will be gone for good, and its changes can no longer be rewound. The project's "
                      "files stay as they are.")
                       .arg(withInvisiblesShown(status.title));
    if (status.hasDraft)
        text += u"\n\n"_s + tr("Its draft holds changes that have not been applied, and goes too.");
    if (status.isBusyOrHasJobs())
        text += u"\n\n"_s + tr("It is still running, and will be stopped.");
    MessageDialog::confirm(window(), tr("Delete this session?"), text, tr("Delete"),
                           [this, id] { emit deletionConfirmed(id); });
}

bool SessionSidebar::eventFilter(QObject *watched, QEvent *event)
{
    if (watched != m_search) {
        if (event->type() == QEvent::FocusOut
            && static_cast<QFocusEvent *>(event)->reason() != Qt::PopupFocusReason) {
            const bool scrolls = m_tree->hasAutoScroll();
            m_tree->setAutoScroll(false);
            m_tree->select(m_currentId, m_currentTeammate);
            m_tree->setAutoScroll(scrolls);
        }
        return false;
    }
    if (claimEscape(*event))
        return true;
    return event->type() == QEvent::KeyPress && handleSearchKey(*static_cast<QKeyEvent *>(event));
}

bool SessionSidebar::handleSearchKey(const QKeyEvent &event)
{
    const QString first = m_found.value_or(m_entries).value(0).id;
    if (event.key() == Qt::Key_Escape) {
        m_search->clear();
        emit searchLeft();
    } else if (event.key() == Qt::Key_Down && !first.isEmpty()) {
        m_tree->setFocus(Qt::TabFocusReason);
        m_tree->select(first);
    } else if (isEnter(event) && m_found && !first.isEmpty()) {
        pick(first);
    } else {
        return false;
    }
    return true;
}

QString SessionSidebar::phrase() const
{
    return m_search->text().trimmed();
}

void SessionSidebar::search()
{
    std::exchange(m_searching, {}).request_stop();
    if (phrase().isEmpty()) {
        m_found.reset();
        refresh();
        return;
    }
    for (const QString &host : m_hosts.reachable())
        whenFinished(m_hosts.backendOf(host).searchSessions(phrase(), m_searching.get_token()), this,
                     m_searching.get_token(), std::bind_front(&SessionSidebar::showMatches, this, host));
}

/// Each machine answers in its own time, and replaces only its own results.
void SessionSidebar::showMatches(const QString &host, const QList<SessionMatch> &matches)
{
    QList<Entry> found = m_found.value_or(QList<Entry>());
    found.removeIf([&, reachable = m_hosts.reachable()](const Entry &entry) {
        return entry.status.host == host || !reachable.contains(entry.status.host);
    });
    for (const SessionMatch &match : matches) {
        if (!match.session.root.isEmpty())
            found.emplace_back(entryFor(match.session)).excerpt = match.excerpt;
    }
    m_found = sortedBy(found, [](const Entry &entry) { return entry.status.host; });
    refresh();
}

void SessionSidebar::pick(const QString &id, const QString &teammate)
{
    const QList<Entry> found = m_found.value_or(QList<Entry>());
    const auto entry = std::ranges::find(found, id, &Entry::id);
    emit sessionPicked(id, entry == found.end() || entry->excerpt.isEmpty() ? QString() : phrase());
    emit teammatePicked(id, teammate);
}

SessionSidebar::Entry SessionSidebar::entryOf(const QString &id) const
{
    for (const QList<Entry> &entries : {m_entries, m_found.value_or(QList<Entry>())}) {
        if (const auto entry = std::ranges::find(entries, id, &Entry::id); entry != entries.end())
            return *entry;
    }
    return {};
}

void SessionSidebar::refresh()
{
    QList<Entry> shown = m_found.value_or(m_entries);
    for (qsizetype index = 0; m_found && index < shown.size(); ++index) {
        const QString excerpt = shown[index].excerpt;
        shown[index] = entryOf(shown[index].id);
        shown[index].excerpt = excerpt;
    }
    m_tree->setLinks(m_links);
    m_tree->present(shown, m_found ? QStringList() : m_collapsedProjects, m_found.has_value());
    if (!m_tree->currentItem())
        m_tree->select(m_currentId, m_currentTeammate);

    m_heading->setVisible(m_entries.isEmpty() && !m_found);
    m_searchRow->setVisible(!m_entries.isEmpty() || m_found);
    const bool isEmpty = shown.isEmpty() && (m_found || m_links.isEmpty());

    m_tree->setVisible(!isEmpty);
    m_emptyState->setVisible(isEmpty);
    m_emptyTitle->setText(m_found ? tr("No session has that") : tr("No sessions yet"));
    m_emptyHint->setText(m_found ? tr("Try fewer words: they must stand side by side.")
                                 : tr("They appear here, grouped by project."));
}

} // namespace systole
