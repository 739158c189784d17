#include "ui/review/ReviewDialog.h"

#include "core/base/Text.h"
#include "core/protocol/DraftText.h"
#include "ui/diff/DiffView.h"
#include "ui/review/DiffFinder.h"
#include "ui/review/ReviewCautions.h"
#include "ui/review/ReviewFiles.h"
#include "ui/review/ReviewFilter.h"
#include "ui/review/ReviewFooter.h"
#include "ui/review/ReviewInsets.h"
#include "ui/review/TrialPanel.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/SegmentSwitch.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QShortcut>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Laying out a file takes time and memory, so further files start out collapsed.
constexpr int maxExpandedFiles = 500;

/// Returns the first of `hunks` after `from`, or else the very first. `hunks` must be sorted and not empty.
HunkIndex nextAfter(const QList<HunkIndex> &hunks, const HunkIndex &from)
{
    return hunks.value(std::ranges::upper_bound(hunks, from) - hunks.begin(), hunks.first());
}

QString promiseFor(const ReviewRequest &request, const QString &root)
{
    QString text = request.draft
        ? ReviewDialog::tr(
              "Nothing is written until you apply. What you reject leaves the draft, and the model is told.")
        : ReviewDialog::tr("Nothing is written until you apply. The model is told what you rejected.");
    if (request.draft && request.draft->ignoredFiles > 0)
        text += u"\n\n"_s + withInvisiblesShown(DraftText::ignored(*request.draft, root));
    return text;
}

} // namespace

ReviewDialog::ReviewDialog(const QString &requestId, const ReviewRequest &request, const QString &root,
                           const QString &sessionTitle, DiffStyle style, Highlighter &highlighter,
                           QWidget *parent)
    : DecisionDialog(requestId, parent)
    , m_model(request, root)
    , m_sessionTitle(sessionTitle)
    , m_files(new ReviewFiles(m_model, promiseFor(request, root)))
    , m_diff(new DiffView(style, highlighter))
    , m_insets(new ReviewInsets(m_model, *m_diff, this))
    , m_finder(new DiffFinder(*m_diff))
    , m_footer(new ReviewFooter(m_model.offersLater()))
    , m_styles(new SegmentSwitch(28))
    , m_heading(new SpanLabel)
    , m_notice(new SpanLabel)
    , m_seenCount(new SpanLabel)
    , m_seenBar(new QProgressBar)
    , m_onlyNew(new QCheckBox)
    , m_hideWhitespace(new QCheckBox(tr("Hide whitespace")))
    , m_restart(new Button(tr("Show it"), Button::Look::Link))
    , m_apply(makeApproveButton())
{
    setWindowTitle(tr("Review changes"));
    QVBoxLayout *layout = column(this);
    addHeader(layout);
    if (request.trial) {
        m_trial = new TrialPanel(*request.trial);
        auto *bar = new Surface(nullptr, Qt::BottomEdge);
        column(bar, {12, 8, 12, 8})->addWidget(m_trial);
        layout->addWidget(bar);
    }
    addCautions(layout, request, root);
    m_notice->setObjectName(u"notice"_s);
    m_restart->setObjectName(u"restart"_s);
    m_restart->hide();
    QHBoxLayout *noticeBar = addBar(layout, 32, Qt::BottomEdge, &Theme::amberBg);
    noticeBar->addWidget(m_notice, 1);
    noticeBar->addWidget(m_restart);
    m_notice->parentWidget()->hide();
    QHBoxLayout *body = row(nullptr);
    body->addWidget(m_files);
    body->addWidget(makeDiffColumn(), 1);
    layout->addLayout(body, 1);
    addButtons(request.draft.has_value());
    layout->addWidget(m_footer);
    resizeWithinScreen({1280, 820});
    layout->activate();

    noteEdit()->setText(request.progress.note);
    showFiles();
    m_insets->restore(request.progress.comments);
    connectControls();
    addKeys();
    refresh({});
    m_diff->setFocus();
}

void ReviewDialog::revise(const ReviewRequest &review)
{
    for (const int file : m_model.revise(review))
        m_savedFiles.append(m_model.nameOf(file));
    m_savedFiles.removeDuplicates();
    showNotice(m_model.hasCollisionRejections()
                   ? tr("Saved elsewhere. Hunks that would replace those changes are now rejected:")
                   : tr("Saved elsewhere, and merged into this review:"),
               m_savedFiles.join(u", "));
    disarm();
}

void ReviewDialog::offerRestart(const QString &reason)
{
    showNotice(reason);
    m_restart->show();
}

/// The first time, goes on where the user left off: at the first hunk that they have not seen.
void ReviewDialog::showEvent(QShowEvent *event)
{
    DecisionDialog::showEvent(event);
    if (m_diff->currentHunk() == DiffRow::none) {
        const QList<HunkIndex> hunks = m_files->tree().shownHunks();
        const auto isUnseen = [this](const HunkIndex &hunk) {
            return !m_model.progressOf(hunk).isSeen && !m_diff->isCollapsed(hunk.file);
        };
        const auto unseen = std::ranges::find_if(hunks, isUnseen);
        const HunkIndex first = unseen == hunks.end() ? hunks.first() : *unseen;
        m_files->setCurrent(first);
        m_diff->setCurrentHunk(first.hunk, first.file);
    }
    markWhatIsInView();
}

void ReviewDialog::hideEvent(QHideEvent *event)
{
    if (!event->spontaneous())
        m_insets->finishEditing();
    DecisionDialog::hideEvent(event);
}

void ReviewDialog::addHeader(QBoxLayout *layout)
{
    m_seenCount->setObjectName(u"seenCount"_s);
    m_seenBar->setTextVisible(false);
    m_seenBar->setFixedSize(96, 6);
    m_seenBar->setAccessibleName(tr("Hunks seen"));
    m_onlyNew->setObjectName(u"onlyNew"_s);
    QHBoxLayout *bar = addBar(layout, 48, Qt::BottomEdge, &Theme::panel);
    bar->setSpacing(12);
    bar->addWidget(m_heading, 1);
    bar->addWidget(m_seenBar);
    bar->addWidget(m_seenCount);
    bar->addWidget(m_onlyNew);
    Button *close = Button::withIcon(u"cross"_s, tr("Decide later"), u"dismiss"_s);
    connect(close, &Button::clicked, this, &QDialog::reject);
    bar->addWidget(close);
    bar->setContentsMargins(16, 0, 10, 0);
}

QWidget *ReviewDialog::makeDiffColumn()
{
    m_styles->add(DiffStyle::Split, tr("Split"), u"split"_s);
    m_styles->add(DiffStyle::Unified, tr("Unified"), u"unified"_s);
    m_styles->setValue(m_diff->diffStyle());
    m_hideWhitespace->setObjectName(u"hideWhitespace"_s);
    auto *widget = new QWidget;
    QVBoxLayout *layout = column(widget);
    QHBoxLayout *tools = addBar(layout, 40, Qt::BottomEdge);
    tools->setSpacing(16);
    tools->addWidget(m_finder, 1);
    tools->addWidget(m_hideWhitespace);
    tools->addWidget(m_styles);
    layout->addWidget(m_diff, 1);
    return widget;
}

void ReviewDialog::addButtons(bool isDraft)
{
    QHBoxLayout *buttons = m_footer->buttons();
    buttons->addWidget(noteEdit(), 1);
    buttons->addSpacing(8);
    auto *refuse = new Button(isDraft ? tr("Discard…") : tr("Reject all"), Button::Look::Danger);
    refuse->setObjectName(u"refuse"_s);
    refuse->setHeight(32);
    buttons->addWidget(refuse);
    if (isDraft) {
        connect(refuse, &Button::clicked, this, &ReviewDialog::discardRequested);
        m_sendBack = makeButton(tr("Send comments"), u"sendBack"_s, Qt::CTRL | Qt::SHIFT | Qt::Key_Return);
        m_sendBack->setKeyHint({});
        m_sendBack->setToolTip(
            tr("The model gets your comments and your note, and works on. The draft and your "
               "choices stay as they are. (Ctrl+Shift+Enter)"));
        connect(m_sendBack, &Button::clicked, this, [this] {
            if (m_insets->unsentComments().isEmpty() && isBlank(noteEdit()->text()))
                showNotice(tr("Write a note first, or comment on a line with C."));
            else
                conclude(false);
        });
        buttons->addWidget(m_sendBack);
    } else {
        connect(refuse, &Button::clicked, this, [this] { conclude(false); });
    }
    buttons->addWidget(m_apply);
}

void ReviewDialog::connectControls()
{
    m_resting.setSingleShot(true);
    m_resting.setInterval(std::chrono::milliseconds(700));
    connect(&m_resting, &QTimer::timeout, this, &ReviewDialog::markWhatIsInView);
    connect(m_diff, &DiffView::viewChanged, &m_resting, qOverload<>(&QTimer::start));

    connect(&m_model, &ReviewModel::progressed, this, &ReviewDialog::progressed);
    connect(m_insets, &ReviewInsets::progressed, this, [this](const ProgressUpdate &update) {
        emit progressed(update);
        refresh({});
    });
    connect(noteEdit(), &QLineEdit::textEdited, this,
            [this](const QString &note) { emit progressed({.note = note}); });
    connect(&m_model, &ReviewModel::changed, this, &ReviewDialog::refresh);
    connect(&m_model, &ReviewModel::fileReplaced, this, [this](int file) {
        m_diff->updateChange(file, m_model.changes()[file]);
        applyFilter();
    });

    connect(m_files, &ReviewFiles::picked, this, [this](const HunkIndex &hunk) {
        m_diff->setCollapsed(hunk.file, false);
        m_diff->setCurrentHunk(hunk.hunk, hunk.file);
    });
    connect(m_files, &ReviewFiles::filterChanged, this, &ReviewDialog::applyFilter);
    connect(m_files, &ReviewFiles::filterLeft, m_diff, qOverload<>(&QWidget::setFocus));
    connect(m_onlyNew, &QCheckBox::toggled, this, &ReviewDialog::applyFilter);
    connect(m_hideWhitespace, &QCheckBox::toggled, this, &ReviewDialog::applyFilter);
    connect(m_diff, &DiffView::hunkReached, this, [this] { m_files->setCurrent(current()); });
    connect(m_diff, &DiffView::buttonClicked, this, &ReviewDialog::press);
    connect(m_diff, &DiffView::lineDoubleClicked, this, &ReviewDialog::comment);
    connect(m_insets, &ReviewInsets::wanted, this, &ReviewDialog::goTo);
    connect(m_insets, &ReviewInsets::refused, this, [this](const QString &reason) { showNotice(reason); });
    connect(m_styles, &SegmentSwitch::picked, this, [this] { setDiffStyle(m_styles->value<DiffStyle>()); });
    connect(m_restart, &Button::clicked, this, [this] {
        if (m_insets->finishEditing())
            emit restartRequested();
    });
    connect(m_apply, &Button::clicked, this, [this] { conclude(true); });
}

void ReviewDialog::addKeys()
{
    addKey(Qt::Key_J, [this] { step(1); }, true);
    addKey(Qt::Key_K, [this] { step(-1); }, true);
    addKey(Qt::Key_N, [this] { goToUnseen(); });
    addKey(Qt::Key_A, [this] { press(HunkButton::Accept); });
    addKey(Qt::Key_R, [this] { press(HunkButton::Reject); });
    addKey(Qt::Key_L, [this] { press(HunkButton::Later); });
    for (const auto &[key, choice] :
         {std::pair(Qt::Key_A, HunkChoice::Accept), std::pair(Qt::Key_R, HunkChoice::Reject),
          std::pair(Qt::Key_L, HunkChoice::Later)}) {
        if (choice != HunkChoice::Later || m_model.offersLater())
            addKey(Qt::SHIFT | key, [this, choice] { m_files->chooseForRepeatedChange(current(), choice); });
    }
    addKey(Qt::Key_E, [this] { press(HunkButton::Edit); });
    addKey(Qt::Key_B, [this] { press(HunkButton::Compare); });
    addKey(Qt::Key_C, [this] { comment(); });
    addKey(Qt::Key_O, [this] { m_diff->toggleFolds(); });
    addKey(Qt::Key_X, [this] { m_diff->setCollapsed(current().file, !m_diff->isCollapsed(current().file)); });
    addKey(Qt::Key_W, [this] { m_hideWhitespace->toggle(); });
    addKey(Qt::SHIFT | Qt::Key_N,
           [this] { m_onlyNew->setChecked(m_onlyNew->isVisible() && !m_onlyNew->isChecked()); });
    addKey(Qt::Key_U, [this] {
        setDiffStyle(m_diff->diffStyle() == DiffStyle::Split ? DiffStyle::Unified : DiffStyle::Split);
    });
    addKey(Qt::Key_F5, [this] {
        if (m_restart->isVisible())
            m_restart->click();
    });

    // These work before the dialog is armed, or the text that follows them would be taken for keys.
    const auto addPlainKey = [this](const QKeySequence &key, const std::function<void()> &action) {
        connect(new QShortcut(key, this), &QShortcut::activated, this, action);
    };
    addPlainKey(Qt::CTRL | Qt::Key_F, [this] { m_finder->open(); });
    addPlainKey(Qt::CTRL | Qt::Key_P, [this] { m_files->focusFilter(); });
    addPlainKey(Qt::Key_F3, [this] { m_finder->step(1); });
    addPlainKey(Qt::SHIFT | Qt::Key_F3, [this] { m_finder->step(-1); });
}

void ReviewDialog::showFiles()
{
    QList<DiffFile> files;
    for (int file = 0; file < m_model.changes().size(); ++file) {
        const FileChange &change = m_model.changes()[file];
        const bool isGenerated = m_model.changes().size() > 1 && looksGenerated(change);
        files.append({change, m_model.nameOf(file), isGenerated ? tr("generated") : QString(),
                      isGenerated || file >= maxExpandedFiles, m_model.statesOf(file)});
    }
    m_diff->setOffersLater(m_model.offersLater());
    m_diff->setFiles(files);
}

void ReviewDialog::setDiffStyle(DiffStyle style)
{
    m_styles->setValue(style);
    m_diff->setDiffStyle(style);
    emit diffStyleChanged(style);
}

HunkIndex ReviewDialog::current() const
{
    return {m_diff->currentFile(), std::max(0, m_diff->currentHunk())};
}

void ReviewDialog::goTo(const HunkIndex &hunk)
{
    m_files->setCurrent(hunk);
    m_diff->setCollapsed(hunk.file, false);
    m_diff->setCurrentHunk(hunk.hunk, hunk.file);
}

/// A collapsed file is one stop, and stays collapsed. A choice there is for the whole file.
void ReviewDialog::step(int direction)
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

void ReviewDialog::goToUnseen()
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

void ReviewDialog::markWhatIsInView()
{
    if (isVisible())
        m_model.markSeen(m_diff->takeHunksReadToTheEnd());
}

void ReviewDialog::press(HunkButton button)
{
    QList<ReviewModel::Item> targets = m_files->targets();
    if (targets.isEmpty() || (button == HunkButton::Later && !m_model.offersLater()))
        return;
    if (button == HunkButton::Edit || button == HunkButton::Compare) {
        m_diff->setCollapsed(current().file, false);
        button == HunkButton::Edit ? m_insets->edit(current()) : m_insets->toggleSeenVersion(current());
        return;
    }
    if (targets.size() == 1 && m_diff->isCollapsed(targets.first().file))
        targets.first().hunk.reset();
    m_model.choose(targets,
                   button == HunkButton::Accept       ? HunkChoice::Accept
                       : button == HunkButton::Reject ? HunkChoice::Reject
                                                      : HunkChoice::Later);
}

void ReviewDialog::comment()
{
    m_diff->setCollapsed(current().file, false);
    if (const auto line = m_diff->currentLine())
        m_insets->commentOn(current().file, *line);
}

void ReviewDialog::applyFilter()
{
    const QList<QSet<int>> hidden =
        ReviewFilter{m_files->pathFilter(), m_onlyNew->isChecked(), m_hideWhitespace->isChecked()}.hiddenIn(
            m_model);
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

void ReviewDialog::conclude(bool approved)
{
    if ((approved || m_sendBack) && !m_insets->finishEditing())
        return;
    const Answer answer{.approved = approved,
                        .hunks = m_model.selection(HunkChoice::Accept),
                        .rewrites = m_model.rewrites(),
                        .comments = m_insets->unsentComments(),
                        .later =
                            m_model.offersLater() ? m_model.selection(HunkChoice::Later) : HunkSelection()};
    decide(m_trial ? m_trial->completed(answer) : answer);
}

void ReviewDialog::showNotice(const QString &lead, const QString &detail)
{
    m_notice->setSpans(cautionSpans(lead, detail));
    m_notice->parentWidget()->show();
}

void ReviewDialog::refresh(const QList<int> &files)
{
    for (const int file : files)
        m_diff->setHunkStates(file, m_model.statesOf(file));
    const ReviewModel::Totals totals = m_model.totals();
    const ChangeSet &changes = m_model.changes();
    const QString size =
        tr("%n file(s)", nullptr, changes.size()) + u" · "_s + tr("%n hunk(s)", nullptr, totals.hunks);
    m_heading->setSpans(TextSpans{TextSpan::of({u"diff"_s, &Theme::amberMark, 16}),
                                  {tr("Review changes"), uiFont(15, QFont::DemiBold)},
                                  {size, uiFont(12), &Theme::muted, 12}}
                        + countSpans(countLines(changes))
                        + TextSpans{{m_sessionTitle, uiFont(), &Theme::faint, 16}});
    m_seenBar->setRange(0, totals.hunks);
    m_seenBar->setValue(totals.seen);
    m_seenCount->setSpans(
        {{tr("%1 of %2 seen").arg(totals.seen).arg(totals.hunks), uiFont(12, QFont::Medium)}});
    m_onlyNew->setVisible(totals.fresh > 0);
    m_onlyNew->setText(tr("Only the %n new since you last looked", nullptr, totals.fresh));
    m_footer->setTotals(totals);
    m_apply->setText(ReviewFooter::applyText(totals, m_trial));
    if (const qsizetype comments = m_insets->unsentComments().size(); m_sendBack)
        m_sendBack->setText(comments == 0 ? tr("Send comments")
                                          : tr("Send %n comment(s)", nullptr, comments));
}

} // namespace systole
