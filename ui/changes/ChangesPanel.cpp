#include "ui/changes/ChangesPanel.h"

#include "core/base/Paths.h"
#include "ui/diff/ChangeText.h"
#include "ui/diff/DiffView.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SegmentSwitch.h"

#include <QAction>
#include <QListWidget>
#include <QStackedLayout>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int fileRowHeight = 28;
constexpr qsizetype maxVisibleFiles = 5;

/// Returns the 1-based number that `line` has on `side` of the diff.
int numberOn(Side side, const DiffLine &line, QList<Hunk> hunks)
{
    if (line.side == side)
        return line.index + 1;
    for (Hunk &hunk : hunks)
        hunk = {hunk.on(line.side), hunk.on(side)};
    return mapThrough({line.index, 1}, hunks).start + 1;
}

} // namespace

ChangesPanel::ChangesPanel(const QString &root, Highlighter &highlighter, QWidget *parent)
    : QWidget(parent)
    , m_root(root)
    , m_title(new SpanLabel)
    , m_review(new Button(tr("Review")))
    , m_scopes(new SegmentSwitch(28))
    , m_files(new QListWidget)
    , m_diff(new DiffView(DiffStyle::Compact, highlighter))
    , m_empty(new TextLabel({}, uiFont(12), &Theme::faint))
    , m_pages(new QStackedLayout)
{
    m_review->setHeight(24);
    m_files->setAccessibleName(tr("Changed files"));
    m_files->setItemDelegate(new SpanDelegate(
        fileRowHeight, [this](const QModelIndex &index) { return describe(index); }, m_files));
    m_empty->setAlignment(Qt::AlignCenter);
    m_empty->setMargin(16);
    auto *fileArea = new Surface(&Theme::bg, Qt::BottomEdge);
    column(fileArea, {0, 4, 0, 5})->addWidget(m_files);
    auto *content = new QWidget;
    QVBoxLayout *contentLayout = column(content);
    contentLayout->addWidget(fileArea);
    contentLayout->addWidget(m_diff, 1);

    QVBoxLayout *layout = column(this);
    QHBoxLayout *header = addBar(layout, 40, Qt::BottomEdge);
    header->addWidget(m_title, 1);
    header->addWidget(m_review);
    addScopeBar(layout);
    layout->addLayout(m_pages, 1);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(content);
    setTabOrder(m_files, m_diff);

    connect(m_review, &Button::clicked, this, &ChangesPanel::reviewRequested);
    connect(m_files, &QListWidget::currentRowChanged, this, &ChangesPanel::showFile);

    connect(m_scopes, &SegmentSwitch::picked, this, [this] {
        if (scope() != Scope::Pending)
            m_writtenScope = scope();
        refresh();
    });
    connect(m_revert, &QAction::triggered, this, [this] {
        emit revertRequested(
            {m_history.revision, scope() == Scope::Turn, m_shownFile->path(), m_diff->currentHunk()});
    });
    connect(m_diff, &DiffView::hunkReached, this,
            [this](int hunk) { m_revert->setEnabled(scope() != Scope::Pending && hunk != DiffRow::none); });
    connect(m_open, &QAction::triggered, this, &ChangesPanel::openCurrentLine);
    connect(m_diff, &DiffView::lineDoubleClicked, m_open, &QAction::trigger);
    refreshPending();
}

void ChangesPanel::addScopeBar(QBoxLayout *layout)
{
    m_pendingScope = m_scopes->add(Scope::Pending, tr("Pending"), u"pendingScope"_s);
    m_scopes->add(Scope::Turn, tr("Turn"), u"turnScope"_s);
    m_scopes->add(Scope::Session, tr("Session"), u"sessionScope"_s);
    QHBoxLayout *bar = addBar(layout, 40, Qt::BottomEdge);
    bar->setContentsMargins(8, 0, 8, 0);
    bar->setSpacing(2);
    bar->addWidget(m_scopes);
    bar->addStretch();
    m_diff->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_revert = addLineAction(bar, u"revertHunk"_s, u"rewind"_s, tr("Revert this hunk"), Qt::Key_Delete);
    m_open =
        addLineAction(bar, u"openLine"_s, u"pencil"_s, tr("Open this line in your editor"), Qt::Key_Return);
}

/// Adds an action that applies to the diff's current line, and a button in `bar` that triggers the action.
QAction *ChangesPanel::addLineAction(QBoxLayout *bar, const QString &name, const QString &icon,
                                     const QString &text, const QKeySequence &key)
{
    QAction *action = m_diff->addAction(text, key);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setAutoRepeat(false);
    Button *button = Button::withIcon(icon, text, name);
    connect(button, &Button::clicked, action, &QAction::trigger);
    connect(action, &QAction::enabledChanged, button, &Button::setEnabled);
    bar->addWidget(button);
    return action;
}

void ChangesPanel::showHistory(const ChangeHistoryUpdated &history)
{
    m_history = history;
    if (scope() == Scope::Turn || (scope() == Scope::Session && !history.latestPath.isEmpty()))
        refresh(history.latestPath);
}

void ChangesPanel::apply(const Event &event)
{
    if (const auto *history = event.as<ChangeHistoryUpdated>())
        showHistory(*history);
    const auto *requested = event.as<ApprovalRequested>();
    if (const auto *review = requested ? std::get_if<ReviewRequest>(&requested->request.subject) : nullptr)
        m_requestedChanges = review->changes;
    else if (const auto *revised = event.as<ReviewRevised>();
             revised && !revised->review.draft && m_requestedChanges)
        m_requestedChanges = revised->review.changes;
    else if (event.as<ApprovalClosed>() && m_requestedChanges)
        m_requestedChanges.reset();
    else if (const auto *draft = event.as<DraftChanged>())
        m_draftChanges = draft->changes;
    else
        return;
    refreshPending();
}

void ChangesPanel::focus()
{
    if (m_files->isVisible())
        m_files->setFocus(Qt::TabFocusReason);
    else if (QAbstractButton *chosen = m_scopes->chosenButton(); chosen->isVisible())
        chosen->setFocus(Qt::TabFocusReason);
}

const ChangeSet &ChangesPanel::shown() const
{
    return scope() == Scope::Pending ? m_pending
        : scope() == Scope::Turn     ? m_history.turn
                                     : m_history.session;
}

bool ChangesPanel::isObserved(const QString &path) const
{
    return scope() != Scope::Pending && m_history.observed.contains(path);
}

ChangesPanel::Scope ChangesPanel::scope() const
{
    return m_scopes->value<Scope>();
}

SpanDelegate::Content ChangesPanel::describe(const QModelIndex &index) const
{
    if (index.row() >= shown().size())
        return {};
    const FileChange &change = shown()[index.row()];
    const QString special = change.before().exists() ? describeChange(change) : QString();
    TextSpans right;
    if (isObserved(change.path()))
        right.append({tr("observed"), uiFont(12), &Theme::type});
    if (!special.isEmpty() || right.isEmpty())
        right.append(
            TextSpan::hint(special.isEmpty() ? tr("%n hunk(s)", nullptr, change.hunks().size()) : special));
    return {TextSpans{TextSpan::of({u"file"_s})} + fileSpans(index.data().toString()),
            right + lineCountSpans(change)};
}

void ChangesPanel::refreshPending()
{
    const bool hadAny = !std::exchange(m_pending, m_requestedChanges.value_or(m_draftChanges)).isEmpty();
    m_pendingScope->setVisible(!m_pending.isEmpty());
    m_review->setVisible(!m_pending.isEmpty());
    // A draft changes with each step of the model, so only its first change switches to the Pending scope.
    // Switching every time would interrupt the user's reading.
    if (m_pending.isEmpty())
        m_scopes->setValue(m_writtenScope);
    else if (m_requestedChanges || !hadAny)
        m_scopes->setValue(Scope::Pending);
    refresh(m_shownFile && !m_requestedChanges ? m_shownFile->path() : QString());
}

void ChangesPanel::refresh(const QString &pathToShow)
{
    const ChangeSet &changes = shown();
    TextSpans title{{tr("Changes"), uiFont(13, QFont::DemiBold)}};
    if (!changes.isEmpty())
        title +=
            TextSpans{TextSpan::hint(
                scope() != Scope::Pending
                    ? (m_draftChanges.isEmpty() ? tr("%n file(s) written", nullptr, changes.size())
                                                : tr("%n file(s), with the draft", nullptr, changes.size()))
                    : m_requestedChanges ? tr("%n file(s) proposed", nullptr, changes.size())
                                         : tr("%n file(s) in the draft", nullptr, changes.size()))}
            + countSpans(countLines(changes));
    m_title->setSpans(title);
    m_scopes->parentWidget()->setVisible(!m_pending.isEmpty() || !m_history.session.isEmpty()
                                         || !m_history.turn.isEmpty());
    m_empty->setText(m_history.session.isEmpty() ? tr("No changes yet. Edits appear here as a diff.")
                                                 : tr("Nothing has changed in this turn."));
    m_pages->setCurrentIndex(changes.isEmpty() ? 0 : 1);

    const QString formerPath = m_shownFile ? m_shownFile->path() : QString();
    const int formerHunk = m_diff->currentHunk();
    m_files->clear();
    for (const FileChange &change : changes) {
        auto *item = new QListWidgetItem(displayPath(change.path(), m_root), m_files);
        if (isObserved(change.path()))
            item->setToolTip(tr("It changed while a command ran, so the change may be your own."));
    }
    m_files->setFixedHeight(fileRowHeight * std::min(changes.size(), maxVisibleFiles));
    const auto wanted = std::ranges::find(changes, pathToShow, &FileChange::path);
    m_files->setCurrentRow(wanted == changes.end() ? 0 : wanted - changes.begin());
    if (changes.isEmpty())
        showFile(-1);
    else if (m_revert->isEnabled() && m_shownFile->path() == formerPath)
        m_diff->setCurrentHunk(std::clamp<int>(formerHunk, 0, m_shownFile->hunks().size() - 1));
}

void ChangesPanel::showFile(int file)
{
    m_shownFile = file >= 0 && file < shown().size() ? std::optional(shown()[file]) : std::nullopt;
    m_diff->setChange(m_shownFile);
    const bool isWritten = m_shownFile && scope() != Scope::Pending;
    if (isWritten)
        m_diff->setCurrentHunk(0);
    m_revert->setEnabled(isWritten);
    m_open->setEnabled(m_shownFile
                       && (isWritten ? m_shownFile->after() : m_shownFile->before()).kind
                           == FileState::Kind::File);
}

void ChangesPanel::openCurrentLine()
{
    const Side onDisk = scope() == Scope::Pending ? Side::Before : Side::After;
    const DiffLine line =
        m_diff->currentLine().value_or(DiffLine{onDisk, m_shownFile->hunks().first().on(onDisk).start});
    emit openRequested(m_shownFile->path(), numberOn(onDisk, line, m_shownFile->hunks()));
}

} // namespace systole
