#include "ui/review/ChangesPanel.h"

#include "ui/review/ChangeText.h"
#include "ui/review/DiffView.h"
#include "ui/review/HunkDelegate.h"
#include "ui/theme/Button.h"
#include "ui/theme/Widgets.h"

#include <QListWidget>
#include <QStackedLayout>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr int fileRowHeight = 28;
constexpr qsizetype maxVisibleFiles = 5;

/// A file's changes add up as long as nobody else has touched it in between.
ChangeSet joined(ChangeSet earlier, const ChangeSet &later)
{
    for (const FileChange &change : later) {
        const auto same = std::ranges::find(earlier, change.path(), &FileChange::path);
        if (same == earlier.end())
            earlier.append(change);
        else if (change.before().matches(same->after()))
            *same = FileChange(change.path(), same->before(), change.after());
        else
            *same = change;
    }
    earlier.removeIf(
        [](const FileChange &change) { return change.hunks().isEmpty() || change.concernsOnlyAFolder(); });
    return earlier;
}

} // namespace

ChangesPanel::ChangesPanel(const QString &root, Highlighter &highlighter, QWidget *parent)
    : QWidget(parent)
    , m_root(root)
    , m_title(new RunLabel)
    , m_review(new Button(tr("Review")))
    , m_files(new QListWidget)
    , m_diff(new DiffView(DiffStyle::Compact, highlighter))
    , m_pages(new QStackedLayout)
{
    m_review->setHeight(24);
    m_files->setAccessibleName(tr("Changed files"));
    m_files->setItemDelegate(new RunDelegate(
        fileRowHeight, [this](const QModelIndex &index) { return describe(index); }, m_files));
    auto *empty =
        new TextLabel(tr("No changes yet. Edits appear here as a diff."), uiFont(12), &Theme::faint);
    empty->setAlignment(Qt::AlignCenter);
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
    layout->addLayout(m_pages, 1);
    m_pages->addWidget(empty);
    m_pages->addWidget(content);

    connect(m_review, &Button::clicked, this, &ChangesPanel::reviewRequested);
    connect(m_files, &QListWidget::currentRowChanged, this, [this](int file) {
        m_diff->setChange(file >= 0 && file < shown().size() ? std::optional(shown()[file]) : std::nullopt);
    });
    refresh({});
}

void ChangesPanel::apply(const Event &event)
{
    const auto *requested = event.as<ApprovalRequested>();
    if (const auto *review = requested ? std::get_if<ReviewRequest>(&requested->request.subject) : nullptr) {
        m_pending = review->changes;
        refresh({});
    } else if (const auto *revised = event.as<ReviewRevised>(); revised && !m_pending.isEmpty()) {
        m_pending = revised->review.changes;
        refresh({});
    } else if (event.as<ApprovalClosed>() && !m_pending.isEmpty()) {
        m_pending.clear();
        refresh({});
    } else if (const auto *applied = event.as<ChangesApplied>()) {
        for (const FileChange &change : applied->observed ? applied->changes : ChangeSet())
            m_observed.insert(change.path());
        m_unfolded.append(applied->changes);
        if (m_unfolded.size() == 1)
            foldInNext();
    }
}

RunDelegate::Content ChangesPanel::describe(const QModelIndex &index) const
{
    if (index.row() >= shown().size())
        return {};
    const FileChange &change = shown()[index.row()];
    const QString special = change.before().exists() ? describeChange(change) : QString();
    Runs right{Run::hint(special.isEmpty() ? tr("%n hunk(s)", nullptr, change.hunks().size()) : special)};
    if (isObserved(change.path()))
        right.prepend({tr("observed"), uiFont(12), &Theme::type});
    return {Runs{Run::of({u"file"_s})} + fileRuns(index.data().toString()), right + lineCountRuns(change)};
}

void ChangesPanel::foldInNext()
{
    whenFinished(QtConcurrent::run(joined, m_applied, m_unfolded.first()), this,
                 [this](const ChangeSet &all) {
                     m_applied = all;
                     if (m_unfolded.size() == 1)
                         m_observed.removeIf([&all](const QString &path) {
                             return std::ranges::count(all, path, &FileChange::path) == 0;
                         });
                     refresh(m_unfolded.takeFirst().first().path());
                     if (!m_unfolded.isEmpty())
                         foldInNext();
                 });
}

void ChangesPanel::refresh(const QString &pathToShow)
{
    const ChangeSet &changes = shown();
    Runs title{{tr("Changes"), uiFont(13, QFont::DemiBold)}};
    if (!changes.isEmpty())
        title += Runs{Run::hint(m_pending.isEmpty() ? tr("%n file(s) written", nullptr, changes.size())
                                                    : tr("%n file(s) proposed", nullptr, changes.size()))}
            + countRuns(countLines(changes));
    m_title->setRuns(title);
    m_review->setVisible(!m_pending.isEmpty());
    m_pages->setCurrentIndex(changes.isEmpty() ? 0 : 1);

    m_files->clear();
    for (const FileChange &change : changes) {
        auto *item = new QListWidgetItem(displayPath(change.path(), m_root), m_files);
        if (isObserved(change.path()))
            item->setToolTip(tr("It changed while a command ran, so the change may be your own."));
    }
    m_files->setFixedHeight(fileRowHeight * std::min(changes.size(), maxVisibleFiles));
    const auto wanted = std::ranges::find(changes, pathToShow, &FileChange::path);
    m_files->setCurrentRow(wanted == changes.end() ? 0 : wanted - changes.begin());
}

} // namespace systole
