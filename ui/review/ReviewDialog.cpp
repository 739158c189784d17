#include "ui/review/ReviewDialog.h"

#include "core/base/Text.h"
#include "core/protocol/DraftText.h"
#include "ui/review/CheckBar.h"
#include "ui/review/ModelHelp.h"
#include "ui/review/ReviewCautions.h"
#include "ui/review/ReviewFooter.h"
#include "ui/review/ReviewHeader.h"
#include "ui/review/ReviewInsets.h"
#include "ui/review/ReviewNotice.h"
#include "ui/review/ReviewPane.h"
#include "ui/review/TrialPanel.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString promiseFor(const ReviewRequest &request, const QString &root)
{
    if (request.git)
        return ReviewDialog::tr(
            "Your files already have these changes. This review only collects comments for the model.");
    QString text = request.draft
        ? ReviewDialog::tr(
              "Nothing is written until you apply. What you reject leaves the draft, and the model is told.")
        : ReviewDialog::tr("Nothing is written until you apply. The model is told what you rejected.");
    if (request.draft && request.draft->ignoredFilesHoldWork)
        text += u"\n\n"_s + withInvisiblesShown(DraftText::ignored(*request.draft, root));
    return text;
}

} // namespace

ReviewDialog::ReviewDialog(const ApprovalRequest &question, const Context &context, QWidget *parent)
    : ReviewDialog(question, std::get<ReviewRequest>(question.subject), context, parent)
{
}

ReviewDialog::ReviewDialog(const ApprovalRequest &question, const ReviewRequest &review,
                           const Context &context, QWidget *parent)
    : DecisionDialog(question.id, parent)
    , m_link(context.session, question.id, question.revision)
    , m_model(review, context.root)
    , m_header(new ReviewHeader(m_model, context.subject))
    , m_notice(new ReviewNotice)
    , m_pane(new ReviewPane(m_model, promiseFor(review, context.root), context.style, context.highlighter))
    , m_modelHelp(new ModelHelp(m_link, *m_notice))
    , m_footer(new ReviewFooter(m_model.choices()))
{
    setWindowTitle(tr("Review changes"));
    QVBoxLayout *layout = column(this);
    layout->addWidget(m_header);
    if (review.trial) {
        m_trial = new TrialPanel(*review.trial);
        auto *bar = new Surface(nullptr, Qt::BottomEdge);
        QVBoxLayout *barLayout = column(bar, {12, 8, 12, 8}, 2);
        barLayout->addWidget(new TextLabel(
            tr("This ran on a copy of the project. Your files have not changed yet."), uiFont(12)));
        barLayout->addWidget(m_trial);
        layout->addWidget(bar);
    }
    addCautions(layout, review, context.root);
    layout->addWidget(m_notice);
    m_pane->addTool(m_modelHelp);
    layout->addWidget(m_pane, 1);
    const bool appliesToProject = !review.git && review.place == Place::Project;
    if (appliesToProject && context.hasSandbox)
        addCheckBar(layout, review.draft.has_value());
    if (m_checks && review.draft && review.draft->ignoredFilesHoldWork)
        m_checks->setMissingFiles(withInvisiblesShown(DraftText::ignoredNames(*review.draft, context.root)));
    addButtons(review, appliesToProject && context.isInRepository);
    layout->addWidget(m_footer);
    resizeWithinScreen(usualSize);
    layout->activate();

    noteEdit()->setText(review.progress.note);
    m_pane->insets().comments().restore(review.progress.comments);
    connectControls();
    addKeys();
    refresh();
    setFocusProxy(m_pane);
    m_pane->setFocus();
}

/// The child widgets refer to members of the dialog, so they must be destroyed first.
ReviewDialog::~ReviewDialog()
{
    m_model.disconnect();
    delete m_pane;
    delete m_checks;
}

void ReviewDialog::revise(const ReviewRevised &revised)
{
    m_link.setRevision(revised.revision);
    for (const int file : m_model.revise(revised.review))
        m_savedFiles.append(m_model.nameOf(file));
    m_savedFiles.removeDuplicates();
    m_notice->warn(m_model.hasCollisionRejections()
                       ? tr("Saved elsewhere. Hunks that would replace those changes are now rejected:")
                       : tr("Saved elsewhere, and merged into this review:"),
                   m_savedFiles.join(u", "));
    disarm();
}

void ReviewDialog::offerRestart(const QString &reason)
{
    m_notice->offerRestart(reason);
}

void ReviewDialog::hideEvent(QHideEvent *event)
{
    if (!event->spontaneous())
        m_pane->insets().finishEditing();
    DecisionDialog::hideEvent(event);
}

void ReviewDialog::addCheckBar(QBoxLayout *layout, bool isDraft)
{
    // Outside a draft, the model waits for the decision, and can read nothing before it has one.
    m_checks = new CheckBar(
        m_link, m_model, [this] { return selection(); },
        isDraft ? tr("Send to the model") : tr("Reject all and send"));
    layout->addWidget(m_checks);
    connect(m_checks, &CheckBar::left, m_pane, qOverload<>(&QWidget::setFocus));
    connect(m_checks, &CheckBar::refused, m_notice, &ReviewNotice::explain);
    connect(m_checks, &CheckBar::failureSent, this, [this, isDraft] {
        if (isDraft)
            m_notice->inform(tr("The model has the check's output."));
        else
            conclude(false);
    });
}

void ReviewDialog::addButtons(const ReviewRequest &review, bool offersCommit)
{
    QHBoxLayout *buttons = m_footer->buttons();
    buttons->addWidget(noteEdit(), 1);
    buttons->addSpacing(8);
    if (!review.git) {
        auto *refuse = new Button(review.draft ? tr("Discard…") : tr("Reject all"), Button::Look::Danger);
        refuse->setObjectName(u"refuse"_s);
        refuse->setHeight(32);
        buttons->addWidget(refuse);
        if (review.draft)
            connect(refuse, &Button::clicked, this, &ReviewDialog::discardRequested);
        else
            connect(refuse, &Button::clicked, this, [this] { conclude(false); });
    }
    if (review.draft || review.git) {
        constexpr QKeyCombination key = Qt::CTRL | Qt::SHIFT | Qt::Key_Return;
        m_sendBack = review.git ? makeApproveButton() : makeButton({}, u"sendBack"_s, key);
        if (review.git) {
            addKey(key, [this] { m_sendBack->click(); });
        } else {
            m_sendBack->setKeyHint({});
            m_sendBack->setToolTip(tr("The model gets your comments and your note, and works on. The draft "
                                      "and your choices stay as they are. (Ctrl+Shift+Enter)"));
        }
        connect(m_sendBack, &Button::clicked, this, &ReviewDialog::sendComments);
        buttons->addWidget(m_sendBack);
    }
    if (offersCommit) {
        m_commit =
            makeButton(tr("Apply and commit…"), u"applyAndCommit"_s, Qt::CTRL | Qt::ALT | Qt::Key_Return);
        m_commit->setKeyHint({});
        m_commit->setToolTip(tr("Applies the accepted hunks, and then commits only those. (Ctrl+Alt+Enter)"));
        connect(m_commit, &Button::clicked, this, &ReviewDialog::applyAndCommit);
        m_footer->applyButtons()->addWidget(m_commit);
    }
    if (!review.git) {
        m_apply = makeApproveButton();
        connect(m_apply, &Button::clicked, this, [this] { conclude(true); });
        m_footer->applyButtons()->addWidget(m_apply);
    }
}

void ReviewDialog::connectControls()
{
    ReviewComments *comments = &m_pane->insets().comments();
    connect(&m_link, &ReviewLink::saveFailed, this, &ReviewDialog::warned);
    connect(&m_link, &ReviewLink::commentsChanged, comments, &ReviewComments::merge);
    connect(&m_model, &ReviewModel::progressed, &m_link, &ReviewLink::save);
    connect(comments, &ReviewComments::progressed, &m_link, &ReviewLink::save);
    connect(noteEdit(), &QLineEdit::textEdited, this,
            [this](const QString &note) { m_link.save({.note = note}); });
    connect(&m_model, &ReviewModel::changed, this, &ReviewDialog::refresh);

    connect(m_header, &ReviewHeader::onlyNewToggled, m_pane, &ReviewPane::setShowsOnlyNew);
    connect(m_header, &ReviewHeader::dockClicked, this, &ReviewDialog::dockToggled);
    connect(m_header, &ReviewHeader::closeClicked, this, &QDialog::reject);
    connect(m_notice, &ReviewNotice::restartRequested, this, &ReviewDialog::restart);
    connect(m_pane, &ReviewPane::diffStyleChanged, this, &ReviewDialog::diffStyleChanged);
    connect(m_pane, &ReviewPane::explanationRequested, m_modelHelp, &ModelHelp::explain);
    connect(m_pane, &ReviewPane::refused, this, [this](const QString &reason) { m_notice->warn(reason); });
}

Answer ReviewDialog::answer(bool approved) const
{
    const Answer answer{.requestId = m_link.requestId(),
                        .approved = approved,
                        .hunks = m_model.selection(HunkChoice::Accept),
                        .rewrites = m_model.rewrites(),
                        .comments = m_pane->insets().comments().unsent(),
                        .later =
                            m_model.offersLater() ? m_model.selection(HunkChoice::Later) : HunkSelection(),
                        .revision = m_link.revision()};
    return m_trial ? m_trial->completed(answer) : answer;
}

std::optional<Answer> ReviewDialog::selection()
{
    return m_pane->insets().finishEditing() ? std::optional(answer(true)) : std::nullopt;
}

void ReviewDialog::conclude(bool approved)
{
    if ((!approved && !m_sendBack) || m_pane->insets().finishEditing())
        decide(answer(approved));
}

void ReviewDialog::sendComments()
{
    if (m_pane->insets().comments().unsent().isEmpty() && isBlank(noteEdit()->text()))
        m_notice->warn(tr("Write a note first, or comment on a line with C."));
    else
        conclude(false);
}

void ReviewDialog::applyAndCommit()
{
    const std::optional<Answer> planned = isArmed() ? selection() : std::nullopt;
    if (!planned)
        return;
    whenFinished(m_link.session().send(request::PrepareCommit{*planned}), this,
                 [this, planned](const Result<CommitOffer> &offer) {
                     const Answer now = answer(true);
                     if (!offer) {
                         m_notice->explain(tr("Nothing was applied or committed."), offer.error().message);
                     } else if (isVisible() && now.hunks == planned->hunks
                                && now.rewrites == planned->rewrites && now.revision == planned->revision) {
                         m_commitOffer = *offer;
                         decide(now);
                         m_commitOffer.reset();
                     } else {
                         m_notice->warn(tr("Nothing was applied, because the review changed just now."));
                     }
                 });
}

void ReviewDialog::restart()
{
    if (m_sendBack && m_pane->insets().finishEditing())
        emit restartRequested();
}

void ReviewDialog::refresh()
{
    const ReviewModel::Totals totals = m_model.totals();
    m_header->setTotals(totals);
    if (m_apply) {
        m_footer->setTotals(totals);
        m_apply->setText(ReviewFooter::applyText(totals, m_trial));
    }
    if (m_commit)
        m_commit->setEnabled(totals.accepted > 0);
    if (const qsizetype comments = m_pane->insets().comments().unsent().size(); m_sendBack)
        m_sendBack->setText(comments == 0 ? tr("Send comments")
                                          : tr("Send %n comment(s)", nullptr, comments));
}

} // namespace systole
