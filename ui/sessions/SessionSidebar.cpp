#include "ui/sessions/SessionSidebar.h"

#include "ui/theme/Button.h"

#include <QListWidget>
#include <QMenu>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int sessionIdRole = Qt::UserRole;
constexpr int projectRootRole = Qt::UserRole + 1;
constexpr qsizetype maxMenuEntries = 15;

QWidget *makeEmptyState()
{
    auto *widget = new QWidget;
    QVBoxLayout *layout = column(widget, {24, 0, 24, 0}, 4);
    layout->addStretch();
    layout->addWidget(new RunLabel({Run::of({u"chat"_s, &Theme::faint, 20})}), 0, Qt::AlignHCenter);
    layout->addSpacing(4);
    for (TextLabel *label : {new TextLabel(SessionSidebar::tr("No sessions yet"), uiFont(13, QFont::Medium)),
                             new TextLabel(SessionSidebar::tr("They appear here,\ngrouped by project."),
                                           uiFont(12), &Theme::faint)}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addStretch();
    return widget;
}

} // namespace

SessionSidebar::SessionSidebar(QWidget *parent)
    : Surface(&Theme::panel, Qt::RightEdge, parent)
    , m_new(new Button(tr("New")))
    , m_list(new QListWidget)
    , m_emptyState(makeEmptyState())
{
    setFixedWidth(248);
    m_new->setObjectName(u"newSession"_s);
    m_new->setLeadingIcon({u"plus"_s, &Theme::text});
    m_list->setObjectName(u"sessions"_s);
    m_list->setAccessibleName(tr("Sessions"));
    m_list->setItemDelegate(
        new RunDelegate(28, [this](const QModelIndex &index) { return describe(index); }, m_list));
    auto *settings = new Button(tr("Settings"), Button::Look::Flat);
    settings->setKeyHint(tr("Ctrl+,"));
    settings->setHeight(32);
    settings->setLeadingIcon({u"sliders"_s});

    QHBoxLayout *header = row(nullptr, {16, 8, 8, 8});
    header->addWidget(new RunLabel({{tr("Sessions"), uiFont(12, QFont::DemiBold), &Theme::muted}}), 1);
    header->addWidget(m_new);
    QVBoxLayout *layout = column(this, {0, 0, 1, 0});
    layout->addLayout(header);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_emptyState, 1);
    QHBoxLayout *footer = addBar(layout, 40, Qt::TopEdge, &Theme::panel);
    footer->setContentsMargins(4, 0, 4, 0);
    footer->addWidget(settings);
    footer->addStretch();
    m_list->hide();
    m_new->hide();

    connect(m_new, &Button::clicked, this, &SessionSidebar::newSessionRequested);
    connect(settings, &Button::clicked, this, &SessionSidebar::settingsRequested);
    // Not as the current item moves: opening a stored session runs its hooks and takes its lock.
    const auto pick = [this](const QListWidgetItem *item) {
        if (const QVariant id = item->data(sessionIdRole); id.isValid())
            emit sessionPicked(id.toString());
    };
    connect(m_list, &QListWidget::itemClicked, this, pick);
    connect(m_list, &QListWidget::itemActivated, this, pick);
}

void SessionSidebar::setStatus(const QString &sessionId, const SessionStatus &status)
{
    m_statuses.insert(sessionId, status);
    QListWidgetItem *item = findItem(sessionIdRole, sessionId);
    if (!item) {
        const bool isStored = status.state == SessionStatus::State::Stored;
        QListWidgetItem *group = findItem(projectRootRole, status.root);
        if (!group) {
            group = new QListWidgetItem(status.projectName());
            m_list->insertItem(isStored ? m_list->count() : 0, group);
            group->setData(projectRootRole, status.root);
            group->setFlags(Qt::NoItemFlags);
        }
        item = new QListWidgetItem;
        item->setData(sessionIdRole, sessionId);
        int position = m_list->row(group) + 1;
        while (isStored && position < m_list->count()
               && m_list->item(position)->data(sessionIdRole).isValid())
            ++position;
        m_list->insertItem(position, item);
        m_emptyState->hide();
        m_list->show();
        m_new->show();
    }

    item->setText(status.shownTitle());
    m_list->viewport()->update();
}

void SessionSidebar::remove(const QString &sessionId)
{
    delete findItem(sessionIdRole, sessionId);
    m_statuses.remove(sessionId);
}

QMenu *SessionSidebar::makeMenu(const QString &root, const QString &exceptId)
{
    auto menu = std::make_unique<QMenu>(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int position = 0; position < m_list->count() && menu->actions().size() < maxMenuEntries;
         ++position) {
        const QString id = m_list->item(position)->data(sessionIdRole).toString();
        if (const SessionStatus status = m_statuses.value(id); status.root == root && id != exceptId)
            menu->addAction(status.shownTitle().replace(u'&', u"&&"_s) + u'\t' + momentText(status.modified),
                            this, [this, id] { emit sessionPicked(id); });
    }
    return menu->isEmpty() ? nullptr : menu.release();
}

void SessionSidebar::setCurrent(const QString &sessionId)
{
    m_list->setCurrentItem(sessionId.isEmpty() ? nullptr : findItem(sessionIdRole, sessionId));
}

QListWidgetItem *SessionSidebar::findItem(int role, const QString &value) const
{
    const QModelIndexList found =
        m_list->model()->match(m_list->model()->index(0, 0), role, value, 1, Qt::MatchExactly);
    return found.isEmpty() ? nullptr : m_list->item(found.first().row());
}

RunDelegate::Content SessionSidebar::describe(const QModelIndex &index) const
{
    const auto status = m_statuses.constFind(index.data(sessionIdRole).toString());
    if (status == m_statuses.constEnd())
        return {.left = {Run::of({u"folder"_s, &Theme::faint}),
                         {index.data().toString(), uiFont(12, QFont::DemiBold), &Theme::muted}}};

    const auto content = [&status](const QString &icon, Token tone, const QString &state) {
        const bool busy = status->isBusy();
        return RunDelegate::Content{
            .left = {Run::of({icon, tone}),
                     {status->shownTitle(), uiFont(13, busy ? QFont::Medium : QFont::Normal),
                      busy ? &Theme::text : &Theme::muted}},
            .secondLine = {{.minWidth = 14}, {state, uiFont(11), tone}}};
    };
    switch (status->state) {
    case SessionStatus::State::Working:
        return content(u"spinner"_s, &Theme::accent, tr("Running"));
    case SessionStatus::State::WaitsForUser:
        return content(u"dot"_s, &Theme::amber, tr("Waits for you"));
    case SessionStatus::State::Done:
        return content(u"check"_s, &Theme::faint, tr("Done"));
    case SessionStatus::State::Stopped:
        return content(u"ban"_s, &Theme::faint, tr("Stopped"));
    case SessionStatus::State::Failed:
        return content(u"alert"_s, &Theme::red, tr("Failed"));
    case SessionStatus::State::Stored:
        return content(u"check"_s, &Theme::faint, momentText(status->modified));
    case SessionStatus::State::New:
        break;
    }
    return content(u"chat"_s, &Theme::faint, tr("Ready"));
}

} // namespace systole
