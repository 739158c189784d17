#include "ui/review/ReviewDialog.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/protocol/DraftText.h"
#include "ui/diff/ChangeText.h"
#include "ui/diff/DiffView.h"
#include "ui/review/HunkDelegate.h"
#include "ui/review/ReviewInsets.h"
#include "ui/review/TrialPanel.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/MessageDialog.h"
#include "ui/widgets/SegmentSwitch.h"
#include "ui/widgets/SpanButton.h"
#include "ui/widgets/Widgets.h"

#include <QLineEdit>
#include <QScrollBar>
#include <QTreeView>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxNamedPaths = 20;

QWidget *keyCap(const QString &key)
{
    auto *cap = new Surface(nullptr, &Theme::control, 4);
    row(cap, {5, 0, 5, 0})->addWidget(new SpanLabel({{key, uiFont(11), &Theme::muted}}));
    cap->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    return cap;
}

TextSpans cautionSpans(const QString &lead, const QString &names)
{
    return {TextSpan::of({u"alert"_s, &Theme::amber}),
            {lead, uiFont(12, QFont::DemiBold), &Theme::amber},
            {names, codeFont()}};
}

QString namesOf(const QStringList &paths, const QString &root)
{
    QStringList names;
    for (const QString &path : paths.mid(0, maxNamedPaths))
        names.append(withInvisiblesShown(displayPath(path, root)));
    return names.join(u", ") + (paths.size() > maxNamedPaths ? u", …"_s : QString());
}

} // namespace

ReviewDialog::ReviewDialog(const QString &requestId, const ReviewRequest &request, const QString &root,
                           const QString &sessionTitle, DiffStyle style, Highlighter &highlighter,
                           QWidget *parent)
    : DecisionDialog(requestId, parent)
    , m_model(request, root)
    , m_tree(m_model)
    , m_sessionTitle(sessionTitle)
    , m_list(new QTreeView)
    , m_diff(new DiffView(style, highlighter))
    , m_insets(new ReviewInsets(m_model, *m_diff, this))
    , m_styles(new SegmentSwitch(28))
    , m_heading(new SpanLabel)
    , m_notice(new SpanLabel)
    , m_beforeTitle(new SpanLabel)
    , m_afterTitle(new SpanLabel)
    , m_acceptedCount(new SpanLabel)
    , m_writes(new SpanLabel)
    , m_nextFile(new SpanButton)
    , m_restart(new Button(tr("Start again"), Button::Look::Link))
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
    body->addWidget(makeFileColumn(request, root));
    body->addWidget(makeDiffColumn(), 1);
    layout->addLayout(body, 1);
    layout->addWidget(makeFooter(request.draft.has_value()));
    resizeWithinScreen({1200, 780});

    connectControls();
    addKeys();
    goTo({0, 0});
    m_diff->verticalScrollBar()->setValue(0);
    m_diff->setFocus();
}

void ReviewDialog::setDiffStyle(DiffStyle style)
{
    m_styles->setValue(style);
    m_diff->setDiffStyle(style);
    refreshTitles();
    emit diffStyleChanged(style);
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

bool ReviewDialog::hasUserChoices() const
{
    return m_model.hasUserChoices() || m_insets->hasBoxes() || !noteEdit()->text().isEmpty();
}

void ReviewDialog::offerRestart(const QString &reason)
{
    showNotice(reason);
    m_restart->show();
}

void ReviewDialog::connectControls()
{
    connect(m_restart, &Button::clicked, this, &ReviewDialog::restartRequested);
    connect(&m_model, &ReviewModel::changed, this, &ReviewDialog::refreshDecisions);
    connect(&m_model, &ReviewModel::fileReplaced, this, [this](int file) {
        if (file == m_shownFile) {
            m_diff->updateChange(m_model.changes()[file]);
            refreshTitles();
        }
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, &ReviewDialog::showCurrent);
    connect(m_diff, &DiffView::hunkReached, this, &ReviewDialog::pointAt);
    connect(m_diff, &DiffView::buttonClicked, this, &ReviewDialog::press);
    connect(m_diff, &DiffView::lineDoubleClicked, this, &ReviewDialog::comment);
    connect(m_insets, &ReviewInsets::wanted, this, &ReviewDialog::goTo);
    connect(m_insets, &ReviewInsets::refused, this, [this](const QString &reason) { showNotice(reason); });
    connect(m_styles, &SegmentSwitch::picked, this, [this] { setDiffStyle(m_styles->value<DiffStyle>()); });
    connect(m_nextFile, &SpanButton::clicked, this, [this] { goTo({*m_tree.fileAfter(m_shownFile), 0}); });
    connect(m_apply, &Button::clicked, this, [this] { conclude(true); });
}

void ReviewDialog::addKeys()
{
    addKey(Qt::Key_J, [this] { step(1); }, true);
    addKey(Qt::Key_K, [this] { step(-1); }, true);
    addKey(Qt::Key_A, [this] { press(HunkButton::Accept); });
    addKey(Qt::Key_R, [this] { press(HunkButton::Reject); });
    addKey(Qt::Key_E, [this] { press(HunkButton::Edit); });
    addKey(Qt::Key_C, [this] { comment(); });
    addKey(Qt::Key_O, [this] { m_diff->toggleFolds(); });
    addKey(Qt::Key_U, [this] {
        setDiffStyle(m_diff->diffStyle() == DiffStyle::Split ? DiffStyle::Unified : DiffStyle::Split);
    });
}

void ReviewDialog::addHeader(QBoxLayout *layout)
{
    m_styles->add(DiffStyle::Split, tr("Split"), u"split"_s);
    m_styles->add(DiffStyle::Unified, tr("Unified"), u"unified"_s);
    m_styles->setValue(m_diff->diffStyle());
    QHBoxLayout *bar = addBar(layout, 48, Qt::BottomEdge, &Theme::panel);
    bar->setSpacing(16);
    bar->addWidget(m_heading, 1);
    bar->addWidget(m_styles);
    Button *later = Button::withIcon(u"cross"_s, tr("Decide later"), u"dismiss"_s);
    connect(later, &Button::clicked, this, &QDialog::reject);
    bar->addWidget(later);
    bar->setContentsMargins(16, 0, 10, 0);
}

void ReviewDialog::addCautions(QBoxLayout *layout, const ReviewRequest &request, const QString &root)
{
    QStringList outside;
    for (const FileChange &change : request.changes) {
        if (!isWithin(change.path(), root) && !request.protectedPaths.contains(change.path()))
            outside.append(change.path());
    }
    const DraftFacts draft = request.draft.value_or(DraftFacts());
    const QList<std::pair<QString, QStringList>> cautions{
        {request.draft || request.trial
             ? tr("Protected, or under one of your rules. Rejected until you accept:")
             : tr("Protected, since other programs may run or obey it:"),
         request.protectedPaths},
        {request.place == Place::Draft ? tr("Outside the project, so no draft: written at once:")
                                       : tr("Outside the project:"),
         outside},
        {tr("You changed these too. Hunks that would replace your lines are rejected until you accept:"),
         draft.conflicts},
        {tr("You saved these while a command had them, so they may undo your work. Rejected until you "
            "accept:"),
         draft.unknownBase + request.trial.value_or(TrialFacts()).savedMeanwhile}};
    for (const auto &[caution, paths] : cautions) {
        if (paths.isEmpty())
            continue;
        auto *label = new SpanLabel(cautionSpans(caution, namesOf(paths, root)));
        label->setObjectName(u"caution"_s);
        addBar(layout, 32, Qt::BottomEdge, &Theme::amberBg)->addWidget(label);
    }
    if (!draft.unreviewable.isEmpty()) {
        auto *label = new TextLabel(withInvisiblesShown(DraftText::unreviewable(draft, root)), uiFont(12),
                                    &Theme::amber);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        auto *bar = new Surface(&Theme::amberBg, Qt::BottomEdge);
        row(bar, {16, 8, 16, 8})->addWidget(label);
        layout->addWidget(bar);
    }
}

QWidget *ReviewDialog::makeFileColumn(const ReviewRequest &request, const QString &root)
{
    m_list->setObjectName(u"hunks"_s);
    m_list->setAccessibleName(tr("Files and hunks"));
    m_list->setModel(&m_tree);
    m_list->setItemDelegate(new HunkDelegate(m_tree, m_list));
    m_list->setUniformRowHeights(true);
    setUpForSpanDelegate(*m_list);
    m_list->expandAll();

    auto *surface = new Surface(&Theme::panel, Qt::RightEdge);
    surface->setFixedWidth(248);
    QVBoxLayout *layout = column(surface, {0, 0, 1, 0});
    addBar(layout, 36, Qt::BottomEdge, &Theme::panel)->addWidget(m_acceptedCount);
    layout->addSpacing(8);
    layout->addWidget(m_list, 1);
    QString text = request.draft
        ? tr("Nothing is written until you apply. What you reject leaves the draft, and the model is told.")
        : tr("Nothing is written until you apply. The model is told what you rejected.");
    if (request.draft && request.draft->ignoredFiles > 0)
        text += u"\n\n"_s + withInvisiblesShown(DraftText::ignored(*request.draft, root));
    auto *promise = new TextLabel(text, uiFont(12), &Theme::faint);
    promise->setObjectName(u"promise"_s);
    promise->setContentsMargins(16, 8, 16, 12);
    layout->addWidget(promise);
    return surface;
}

QWidget *ReviewDialog::makeDiffColumn()
{
    auto *widget = new QWidget;
    QVBoxLayout *layout = column(widget);
    QHBoxLayout *titles = addBar(layout, 36, Qt::BottomEdge);
    titles->setSpacing(32);
    for (SpanLabel *title : {m_beforeTitle, m_afterTitle}) {
        title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        titles->addWidget(title, 1);
    }
    layout->addWidget(m_diff, 1);

    m_nextFile->setObjectName(u"nextFile"_s);
    QHBoxLayout *next = addBar(layout, 42, Qt::TopEdge);
    next->setContentsMargins(8, 0, 8, 0);
    next->addWidget(m_nextFile);
    return widget;
}

void ReviewDialog::addRefusals(QBoxLayout *actions, bool isDraft)
{
    auto *refuse = new Button(isDraft ? tr("Discard…") : tr("Reject all"), Button::Look::Danger);
    refuse->setObjectName(u"refuse"_s);
    refuse->setHeight(32);
    actions->addWidget(refuse);
    if (!isDraft) {
        connect(refuse, &Button::clicked, this, [this] { conclude(false); });
        return;
    }
    connect(refuse, &Button::clicked, this, &ReviewDialog::discardRequested);
    Button *sendBack = makeButton(tr("Send comments"), u"sendBack"_s);
    sendBack->setToolTip(
        tr("The model gets your comments and your note, and works on. The draft stays as it is."));
    connect(sendBack, &Button::clicked, this, [this] {
        if (m_insets->comments().isEmpty() && isBlank(noteEdit()->text()))
            showNotice(tr("Write a note first, or comment on a line with C."));
        else if (m_model.hasUserChoices())
            MessageDialog::confirm(this, tr("Send only the comments?"),
                                   tr("Hunks that you have rejected or edited count only with Apply. They "
                                      "will be as the draft has them."),
                                   tr("Send comments"), [this] { conclude(false); });
        else
            conclude(false);
    });
    actions->addWidget(sendBack);
}

QWidget *ReviewDialog::makeFooter(bool isDraft)
{
    QHBoxLayout *actions = row(nullptr, {}, 8);
    actions->addWidget(noteEdit(), 1);
    actions->addSpacing(8);
    addRefusals(actions, isDraft);
    actions->addWidget(m_apply);

    QHBoxLayout *hints = row(nullptr, {}, 4);
    const QList<std::pair<QStringList, QString>> keys{
        {{u"J"_s, u"K"_s}, tr("move")}, {{u"A"_s}, tr("accept")},         {{u"R"_s}, tr("reject")},
        {{u"E"_s}, tr("edit")},         {{u"C"_s}, tr("comment")},        {{u"O"_s}, tr("unfold")},
        {{u"U"_s}, tr("unified")},      {{tr("Esc")}, tr("decide later")}};
    for (const auto &[caps, meaning] : keys) {
        for (const QString &cap : caps)
            hints->addWidget(keyCap(cap));
        hints->addSpacing(2);
        hints->addWidget(new SpanLabel({TextSpan::hint(meaning)}));
        hints->addSpacing(12);
    }
    hints->addWidget(m_writes, 1);

    auto *surface = new Surface(&Theme::panel, Qt::TopEdge);
    QVBoxLayout *layout = column(surface, {16, 12, 16, 10}, 10);
    layout->addLayout(actions);
    layout->addLayout(hints);
    setTabOrder(m_list, m_diff);
    return surface;
}

ReviewModel::Item ReviewDialog::currentItem() const
{
    return m_tree.itemAt(m_list->currentIndex());
}

void ReviewDialog::goTo(const ReviewModel::Item &item)
{
    m_list->setCurrentIndex(m_tree.indexOf(item));
}

/// Selects `hunk` without scrolling, so that the line under the mouse or the line cursor stays in place.
void ReviewDialog::pointAt(int hunk)
{
    const int position = m_diff->verticalScrollBar()->value();
    goTo({m_shownFile, hunk});
    m_diff->verticalScrollBar()->setValue(position);
}

void ReviewDialog::step(int direction)
{
    if (const auto next = m_tree.hunkAfter(m_list->currentIndex(), direction))
        goTo(*next);
}

void ReviewDialog::press(HunkButton button)
{
    if (button == HunkButton::Edit)
        m_insets->edit(currentItem().hunk.value_or(0));
    else
        m_tree.setData(m_list->currentIndex(), button == HunkButton::Accept ? Qt::Checked : Qt::Unchecked,
                       Qt::CheckStateRole);
}

void ReviewDialog::comment()
{
    if (const auto line = m_diff->currentLine())
        m_insets->commentOn(*line);
}

void ReviewDialog::conclude(bool approved)
{
    if (approved && !m_insets->finishEditing())
        return;
    const Answer answer{.approved = approved,
                        .hunks = m_model.selection(),
                        .rewrites = m_model.rewrites(),
                        .comments = m_insets->comments()};
    decide(m_trial ? m_trial->completed(answer) : answer);
}

void ReviewDialog::showNotice(const QString &lead, const QString &detail)
{
    m_notice->setSpans(cautionSpans(lead, detail));
    m_notice->parentWidget()->show();
}

void ReviewDialog::showCurrent()
{
    const ReviewModel::Item item = currentItem();
    if (std::exchange(m_shownFile, item.file) != item.file) {
        m_diff->setChange(m_model.changes()[item.file]);
        m_insets->showFile(item.file);
        refreshTitles();
        refreshDecisions();
    }
    m_diff->setCurrentHunk(item.hunk.value_or(0));
}

void ReviewDialog::refreshTitles()
{
    const TextSpans path = pathSpans(m_model.nameOf(m_shownFile));
    const FileChange &change = m_model.changes()[m_shownFile];
    m_beforeTitle->setVisible(m_diff->diffStyle() == DiffStyle::Split);
    m_beforeTitle->setSpans(path,
                            {TextSpan::hint(change.before().exists() ? tr("On disk") : tr("Not on disk"))});
    const QString effect = change.before().exists() ? describeChange(change) : QString();
    m_afterTitle->setSpans(
        path,
        {effect.isEmpty() ? TextSpan::hint(tr("Proposed")) : TextSpan{effect, uiFont(12), &Theme::amber}});
}

void ReviewDialog::refreshNextFile()
{
    const auto next = m_tree.fileAfter(m_shownFile);
    m_nextFile->parentWidget()->setVisible(next.has_value());
    if (!next)
        return;
    const QList<bool> &hunks = m_model.selection()[*next];
    m_nextFile->setSpans(
        TextSpans{TextSpan::hint(tr("Next file"))} + pathSpans(m_model.nameOf(*next))
            + TextSpans{TextSpan::hint(
                tr("%1 of %n hunk(s) accepted", nullptr, hunks.size()).arg(hunks.count(true)))},
        {TextSpan::of({u"chevron-down"_s, &Theme::faint})});
}

void ReviewDialog::refreshDecisions()
{
    const ReviewModel::Totals accepted = m_model.accepted();
    const ChangeSet &changes = m_model.changes();
    const int total = countHunks(changes);
    const TextSpan size{tr("%n file(s)", nullptr, changes.size()) + u" · "_s
                            + tr("%n hunk(s)", nullptr, total),
                        uiFont(12), &Theme::muted};
    m_heading->setSpans({TextSpan::of({u"diff"_s, &Theme::amberMark, 16}),
                         {tr("Review changes"), uiFont(15, QFont::DemiBold)},
                         {m_sessionTitle, uiFont(), &Theme::faint, 12}},
                        TextSpans{size} + countSpans(countLines(changes)));
    refreshNextFile();
    m_diff->setHunkStates(m_model.statesOf(m_shownFile));
    m_acceptedCount->setSpans({{tr("Files"), uiFont(12, QFont::DemiBold)}},
                              {TextSpan::hint(tr("%1 of %2 accepted").arg(accepted.hunks).arg(total))});
    m_writes->setSpans({},
                       TextSpans{TextSpan::hint(tr("Writes %n file(s)", nullptr, accepted.files))}
                           + countSpans(accepted.lines));
    m_apply->setText(accepted.hunks == total ? tr("Apply %n hunk(s)", nullptr, total)
                         : accepted.hunks > 0
                         ? tr("Apply %1 of %n hunk(s)", nullptr, total).arg(accepted.hunks)
                         : m_trial ? tr("Apply no hunk")
                                   : tr("Apply nothing"));
}

} // namespace systole
