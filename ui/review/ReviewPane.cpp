#include "ui/review/ReviewPane.h"

#include "core/base/Async.h"
#include "ui/review/DiffFinder.h"
#include "ui/review/MovedBlocks.h"
#include "ui/review/ReviewFiles.h"
#include "ui/review/ReviewFilter.h"
#include "ui/review/ReviewInsets.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SegmentSwitch.h"

#include <QCheckBox>
#include <QtConcurrentRun>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Laying out a file takes time and memory, so further files start out collapsed.
constexpr int maxExpandedFiles = 500;
constexpr int widthForFileList = 880;

/// Returns the first of `hunks` after `from`, or else the very first. `hunks` must be sorted and not empty.
HunkIndex nextAfter(const QList<HunkIndex> &hunks, const HunkIndex &from)
{
    return hunks.value(std::ranges::upper_bound(hunks, from) - hunks.begin(), hunks.first());
}

} // namespace

ReviewPane::ReviewPane(ReviewModel &model, const QString &promise, DiffStyle style, Highlighter &highlighter,
                       QWidget *parent)
    : QWidget(parent)
    , m_model(model)
    , m_files(new ReviewFiles(model, promise))
    , m_diff(new DiffView(style, highlighter))
    , m_insets(new ReviewInsets(model, *m_diff, this))
    , m_finder(new DiffFinder(*m_diff))
    , m_styles(new SegmentSwitch(28))
    , m_hideWhitespace(new QCheckBox(tr("Hide whitespace")))
{
    QHBoxLayout *layout = row(this);
    layout->addWidget(m_files);
    layout->addWidget(makeDiffColumn(), 1);
    setFocusProxy(m_diff);
    showFiles();
    connectControls();
}

void ReviewPane::addTool(QWidget *tool)
{
    m_tools->insertWidget(m_tools->indexOf(m_hideWhitespace), tool);
}

/// The first time, goes on where the user left off: at the first hunk that they have not seen.
void ReviewPane::showEvent(QShowEvent *event)
{
    QWidget::showEvent(event);
    if (m_diff->currentHunk() == DiffRow::none) {
        const QList<HunkIndex> hunks = m_files->tree().shownHunks();
        const auto isUnseen = [this](const HunkIndex &hunk) {
            return !m_model.progressOf(hunk).isSeen && !m_diff->isCollapsed(hunk.file);
        };
        const auto unseen = std::ranges::find_if(hunks, isUnseen);
        const HunkIndex first = m_start.value_or(unseen == hunks.end() ? hunks.first() : *unseen);
        m_files->setCurrent(first);
        m_diff->setCurrentHunk(first.hunk, first.file);
        // A docked review gets its final size only after it is shown.
        QTimer::singleShot(0, this, [this] { m_diff->setCurrentHunk(current().hunk, current().file); });
    }
    markWhatIsInView();
}

void ReviewPane::resizeEvent(QResizeEvent *event)
{
    QWidget::resizeEvent(event);
    fitFileList();
}

/// A narrow review needs its width for the diff. The list stays while its filter hides something.
void ReviewPane::fitFileList()
{
    m_files->setVisible(width() >= widthForFileList || !m_files->pathFilter().isEmpty());
}

QWidget *ReviewPane::makeDiffColumn()
{
    m_styles->add(DiffStyle::Split, tr("Split"), u"split"_s);
    m_styles->add(DiffStyle::Unified, tr("Unified"), u"unified"_s);
    m_styles->setValue(m_diff->diffStyle());
    m_hideWhitespace->setObjectName(u"hideWhitespace"_s);
    auto *widget = new QWidget;
    QVBoxLayout *layout = column(widget);
    m_tools = addBar(layout, 40, Qt::BottomEdge);
    m_tools->setSpacing(16);
    m_tools->addWidget(m_finder, 1);
    m_tools->addWidget(m_hideWhitespace);
    m_tools->addWidget(m_styles);
    layout->addWidget(m_diff, 1);
    return widget;
}

void ReviewPane::showFiles()
{
    QList<DiffFile> files;
    for (int file = 0; file < m_model.changes().size(); ++file) {
        const bool isGenerated = m_model.changes().size() > 1 && looksGenerated(m_model.changes()[file]);
        files.append({.change = m_model.shownChange(file),
                      .name = m_model.nameOf(file),
                      .remark = isGenerated ? tr("generated") : QString(),
                      .isCollapsed = isGenerated || file >= maxExpandedFiles,
                      .states = m_model.statesOf(file),
                      .rename = m_model.renameOf(file),
                      .isLeftOut = m_model.shownFileOf(file) != file});
    }
    m_diff->setChoices(m_model.choices());
    m_diff->setFiles(files);
    findMoves();
}

void ReviewPane::findMoves()
{
    whenFinished(QtConcurrent::run(findMovedBlocks, m_diff->files()), this,
                 [this, number = ++m_moveSearches](const QList<QList<MovedLines>> &moves) {
                     if (number == m_moveSearches)
                         m_diff->setMoves(moves);
                 });
}

void ReviewPane::connectControls()
{
    m_resting.setSingleShot(true);
    m_resting.setInterval(std::chrono::milliseconds(700));
    connect(&m_resting, &QTimer::timeout, this, &ReviewPane::markWhatIsInView);
    connect(m_diff, &DiffView::viewChanged, &m_resting, qOverload<>(&QTimer::start));

    connect(&m_model, &ReviewModel::changed, this, [this](const QList<int> &files) {
        for (const int file : files)
            m_diff->setHunkStates(file, m_model.statesOf(file));
    });
    connect(&m_model, &ReviewModel::fileReplaced, this, [this](int file) {
        m_diff->updateChange(file, m_model.shownChange(file));
        applyFilter();
        findMoves();
    });

    connect(m_files, &ReviewFiles::picked, this, [this](const HunkIndex &hunk) {
        m_diff->setCollapsed(hunk.file, false);
        m_diff->setCurrentHunk(hunk.hunk, hunk.file);
    });
    connect(m_files, &ReviewFiles::filterChanged, this, &ReviewPane::applyFilter);
    connect(m_files, &ReviewFiles::filterLeft, m_diff, qOverload<>(&QWidget::setFocus));
    connect(m_files, &ReviewFiles::filterLeft, this, &ReviewPane::fitFileList);
    connect(m_hideWhitespace, &QCheckBox::toggled, this, &ReviewPane::applyFilter);
    connect(m_diff, &DiffView::hunkReached, this, [this] { m_files->setCurrent(current()); });
    connect(m_diff, &DiffView::buttonClicked, this, &ReviewPane::press);
    connect(m_diff, &DiffView::lineDoubleClicked, this, &ReviewPane::comment);
    connect(m_insets, &ReviewInsets::wanted, this, &ReviewPane::goTo);
    connect(m_insets, &ReviewInsets::refused, this, &ReviewPane::refused);
    connect(m_styles, &SegmentSwitch::picked, this, [this] { setDiffStyle(m_styles->value<DiffStyle>()); });
}

void ReviewPane::setShowsOnlyNew(bool showsOnlyNew)
{
    m_showsOnlyNew = showsOnlyNew;
    applyFilter();
}

void ReviewPane::toggleWhitespace()
{
    m_hideWhitespace->toggle();
}

void ReviewPane::toggleCollapsed()
{
    m_diff->setCollapsed(current().file, !m_diff->isCollapsed(current().file));
}

void ReviewPane::toggleDiffStyle()
{
    setDiffStyle(m_diff->diffStyle() == DiffStyle::Split ? DiffStyle::Unified : DiffStyle::Split);
}

void ReviewPane::setDiffStyle(DiffStyle style)
{
    m_styles->setValue(style);
    m_diff->setDiffStyle(style);
    emit diffStyleChanged(style);
}

HunkIndex ReviewPane::current() const
{
    return {m_diff->currentFile(), std::max(0, m_diff->currentHunk())};
}

void ReviewPane::startAt(const ReviewPane &former)
{
    const FileChange &left = former.m_model.changes()[former.current().file];
    const auto change = std::ranges::find(m_model.changes(), left.path(), &FileChange::path);
    if (change == m_model.changes().end())
        return;
    const auto startOf = [](const Hunk &hunk) { return hunk.before.start; };
    const auto hunk =
        std::ranges::lower_bound(change->hunks(), startOf(left.hunks()[former.current().hunk]), {}, startOf);
    m_start = {m_model.shownFileOf(change - m_model.changes().begin()),
               std::min<int>(hunk - change->hunks().begin(), change->hunks().size() - 1)};
}

void ReviewPane::goTo(const HunkIndex &hunk)
{
    m_files->setCurrent(hunk);
    m_diff->setCollapsed(hunk.file, false);
    m_diff->setCurrentHunk(hunk.hunk, hunk.file);
}

/// A collapsed file is one stop, and stays collapsed. A choice there is for the whole file.
void ReviewPane::step(int direction)
{
    const QList<HunkIndex> hunks = m_files->tree().shownHunks();
    const HunkIndex from = current();
    qsizetype next = direction > 0 ? std::ranges::upper_bound(hunks, from) - hunks.begin()
                                   : std::ranges::lower_bound(hunks, from) - hunks.begin() - 1;
    while (m_diff->isCollapsed(from.file) && hunks.value(next, {-1}).file == from.file)
        next += direction;
    if (next < 0 || next >= hunks.size())
        return;
    m_files->setCurrent(hunks[next]);
    m_diff->setCurrentHunk(hunks[next].hunk, hunks[next].file);
    // The user has gone to this hunk on purpose, so it needs no rest to count as seen.
    if (m_diff->takeHunksReadToTheEnd().contains(hunks[next]))
        m_model.markSeen({hunks[next]});
}

void ReviewPane::goToUnseen()
{
    QList<HunkIndex> unseen = m_files->tree().shownHunks();
    unseen.removeIf([this](const HunkIndex &hunk) { return m_model.progressOf(hunk).isSeen; });
    if (unseen.isEmpty())
        return;
    const HunkIndex next = nextAfter(unseen, current());
    goTo(next);
    if (m_diff->takeHunksReadToTheEnd().contains(next))
        m_model.markSeen({next});
}

void ReviewPane::markWhatIsInView()
{
    if (isVisible())
        m_model.markSeen(m_diff->takeHunksReadToTheEnd());
}

void ReviewPane::press(HunkButton button)
{
    using enum HunkButton;
    QList<ReviewModel::Item> targets = m_files->targets();
    if (targets.isEmpty() || !isOffered(button, m_model.choices()))
        return;
    if (button == Accept || button == Reject || button == Later) {
        if (targets.size() == 1 && m_diff->isCollapsed(targets.first().file))
            targets.first().hunk.reset();
        m_model.choose(targets,
                       button == Accept       ? HunkChoice::Accept
                           : button == Reject ? HunkChoice::Reject
                                              : HunkChoice::Later);
        return;
    }
    m_diff->setCollapsed(current().file, false);
    if (button == Edit)
        m_insets->edit(current());
    else if (button == Compare)
        m_insets->toggleSeenVersion(current());
    else
        emit explanationRequested(current());
}

void ReviewPane::comment()
{
    m_diff->setCollapsed(current().file, false);
    if (!m_insets->comments().commentHere())
        emit refused(tr("There is no line here to comment on. The note below reaches the model too."));
}

void ReviewPane::applyFilter()
{
    const QList<QSet<int>> hidden =
        ReviewFilter{m_files->pathFilter(), m_showsOnlyNew, m_hideWhitespace->isChecked()}.hiddenIn(m_model);
    m_diff->setHiddenHunks(hidden);
    m_files->setHiddenHunks(hidden);
    m_finder->refresh();

    qsizetype blank = 0;
    for (const QSet<int> &hunks :
         ReviewFilter{.hidesWhitespace = m_hideWhitespace->isChecked()}.hiddenIn(m_model))
        blank += hunks.size();
    m_hideWhitespace->setText(m_hideWhitespace->isChecked()
                                  ? tr("Hide whitespace: %n hunk(s)", nullptr, blank)
                                  : tr("Hide whitespace"));

    const QList<HunkIndex> shown = m_files->tree().shownHunks();
    if (!shown.isEmpty() && !shown.contains(current())) {
        const HunkIndex next = nextAfter(shown, current());
        m_files->setCurrent(next);
        m_diff->setCurrentHunk(next.hunk, next.file);
    }
}

} // namespace systole
