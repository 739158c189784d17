#include "ui/review/CommitDialog.h"

#include "core/base/Text.h"
#include "ui/widgets/Browser.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Widgets.h"

#include <QLineEdit>
#include <QPlainTextEdit>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QUrl lastLinkIn(const QString &output)
{
    static const QRegularExpression link(uR"(https://\S+)"_s);
    QRegularExpressionMatch last;
    std::ignore = output.lastIndexOf(link, &last);
    return QUrl(last.captured());
}

} // namespace

CommitDialog::CommitDialog(SessionConnection &session, const CommitOffer &offer, QWidget *parent)
    : FramedDialog(parent)
    , m_session(session)
    , m_offer(offer)
    , m_status(new SpanLabel)
    , m_hint(new TextLabel({}, uiFont(12)))
    , m_form(new QWidget)
    , m_message(new QPlainTextEdit)
    , m_branch(new QLineEdit)
    , m_output(makeOutputView(u"gitOutput"_s))
    , m_approve(makeApproveButton())
{
    const Frame frame = makeFrame(tr("Commit"), {u"branch"_s, &Theme::accent, 16}, {});
    m_status->setObjectName(u"commitStatus"_s);
    m_hint->setObjectName(u"commitHint"_s);
    m_output->setAccessibleName(tr("Output"));
    frame.body->addWidget(m_status);
    frame.body->addWidget(m_hint);
    addForm(frame.body);
    frame.body->addWidget(boxed(m_output, {8, 4, 8, 4}), 1);
    m_output->parentWidget()->hide();
    frame.body->addStretch();
    frame.footer->addStretch();
    m_close = addCloseButton(frame, {});
    frame.footer->addWidget(m_approve);
    resizeWithinScreen({760, 540});

    setStatus({u"check-circle"_s, &Theme::green},
              tr("The hunks are applied to %n file(s).", nullptr, offer.files));
    QString hint = tr("The commit gets only those hunks. Your other work, staged or not, stays as it is.");
    if (!offer.leftOut.isEmpty())
        hint += u' '
            + tr("Left out, because git ignores them or they are outside this repository: %1")
                  .arg(withInvisiblesShown(abridged(offer.leftOut.join(u", "), 300)));
    m_hint->setText(hint);
    connect(m_approve, &Button::clicked, this, &CommitDialog::proceed);
    connect(m_message, &QPlainTextEdit::textChanged, this, &CommitDialog::refresh);
    connect(m_branch, &QLineEdit::textChanged, this, &CommitDialog::refresh);
    connect(&session, &SessionConnection::eventEmitted, this, [this](const Event &event) {
        if (const auto *changed = event.as<BranchChanged>()) {
            m_offer.branch = changed->branch.value_or(QString());
            refresh();
        }
    });
    proposeMessage();
    refresh();
    m_message->setFocus();
}

void CommitDialog::addForm(QBoxLayout *body)
{
    m_message->setObjectName(u"commitMessage"_s);
    m_message->setAccessibleName(tr("Commit message"));
    m_message->setFont(codeFont());
    m_message->setTabChangesFocus(true);
    m_branch->setObjectName(u"newBranch"_s);
    m_branch->setAccessibleName(tr("New branch"));

    QHBoxLayout *branch = row(nullptr, {}, 12);
    branch->addWidget(new SpanLabel({{tr("New branch"), uiFont(), &Theme::muted}}));
    branch->addWidget(m_branch, 1);
    QVBoxLayout *layout = column(m_form, {}, 10);
    layout->addWidget(boxed(m_message, {8, 6, 8, 6}), 1);
    layout->addLayout(branch);
    body->addWidget(m_form, 1);
}

void CommitDialog::proposeMessage()
{
    m_message->setPlaceholderText(tr("The model is writing a message. You can also write your own."));
    whenFinished(m_session.send(request::ProposeCommitMessage{m_offer.id}), this,
                 [this](const Result<QString> &message) {
                     m_message->setPlaceholderText(
                         message
                             ? tr("Commit message")
                             : tr("Write a message. The model could not: %1").arg(message.error().message));
                     m_message->viewport()->update(); // Qt does not repaint a placeholder whose text changes.
                     if (!message || !m_message->document()->isEmpty())
                         return;
                     m_message->setPlainText(*message);
                     disarm();
                 });
}

void CommitDialog::reject()
{
    if (m_isBusy)
        m_session.send(request::StopReviewWork{request::StopReviewWork::Work::Git});
    else
        FramedDialog::reject();
}

void CommitDialog::proceed()
{
    m_isBusy = m_step < Step::Browse;
    switch (m_step) {
    case Step::Commit:
        commit();
        break;
    case Step::Push:
        push();
        break;
    case Step::PullRequest:
        openPullRequest();
        break;
    case Step::Browse:
        openInBrowser(m_link, this);
        accept();
        break;
    case Step::Close:
        break;
    }
    refresh();
}

void CommitDialog::commit()
{
    setStatus({u"spinner"_s, &Theme::accent}, tr("Git is committing, and runs your hooks…"));
    const request::Commit wanted{m_offer.id, exactTextOf(*m_message->document()), m_branch->text().trimmed(),
                                 m_offer.branch};
    whenFinished(m_session.send(wanted), this, [this](const Result<Committed> &made) {
        m_commit = made.value_or(Committed());
        if (made)
            m_step = made->remote.isEmpty() ? Step::Close : Step::Push;
        m_form->setVisible(!made);
        m_hint->setText(made ? QString()
                             : tr("The hunks stay applied. What you or a hook change in these files now goes "
                                  "into the next try."));
        if (!finishStep(made ? Result<QString>(made->warning) : fail(made), tr("Nothing was committed.")))
            return;
        setStatus({u"check-circle"_s, &Theme::green},
                  tr("Committed %1").arg(withInvisiblesShown(made->commit)));
        emit committed(*made);
    });
}

void CommitDialog::push()
{
    setStatus({u"spinner"_s, &Theme::accent}, tr("Git is pushing…"));
    whenFinished(m_session.send(request::Push()), this, [this](const Result<QString> &output) {
        if (output)
            m_step = m_commit.pullRequestProgram.isEmpty() ? Step::Close : Step::PullRequest;
        if (finishStep(output, tr("The push has failed. The commit is kept.")))
            setStatus({u"check-circle"_s, &Theme::green},
                      tr("Pushed %1 to %2.").arg(m_commit.branch, m_commit.remote));
    });
}

void CommitDialog::openPullRequest()
{
    setStatus({u"spinner"_s, &Theme::accent},
              tr("%1 is opening a pull request…").arg(m_commit.pullRequestProgram));
    whenFinished(m_session.send(request::OpenPullRequest()), this, [this](const Result<QString> &output) {
        m_link = lastLinkIn(output.value_or(QString()));
        if (output)
            m_step = m_link.isValid() ? Step::Browse : Step::Close;
        if (finishStep(output, tr("No pull request was opened.")))
            setStatus({u"check-circle"_s, &Theme::green}, tr("The pull request is open."));
    });
}

bool CommitDialog::finishStep(const Result<QString> &output, const QString &failure)
{
    m_isBusy = false;
    m_hasFailed = !output;
    const QString text = output ? *output : output.error().message;
    m_output->setPlainText(withInvisiblesShown(text));
    m_output->parentWidget()->setVisible(!text.isEmpty());
    if (!output)
        setStatus({u"alert"_s, &Theme::red}, failure);
    if (m_form->isHidden()) {
        layout()->activate();
        resize(width(), sizeHint().height());
    }
    // A second press of the key must not push what the first has committed.
    disarm();
    refresh();
    return output.has_value();
}

void CommitDialog::setStatus(const Icon &icon, const QString &text)
{
    m_status->setSpans({TextSpan::of(icon), {text, uiFont(13, QFont::Medium)}});
}

void CommitDialog::refresh()
{
    const QString branch = m_branch->text().trimmed().isEmpty() ? m_offer.branch : m_branch->text().trimmed();
    const QString text = m_step == Step::Push
        ? tr("Push %1 to %2").arg(abridged(m_commit.branch, 30), m_commit.remote)
        : m_step == Step::PullRequest ? tr("Open a pull request with %1").arg(m_commit.pullRequestProgram)
        : m_step == Step::Browse      ? tr("Show it in the browser")
        : m_hasFailed                 ? tr("Try again")
        : branch.isEmpty()            ? tr("Commit")
                                      : tr("Commit on %1").arg(abridged(branch, 30));
    m_branch->setPlaceholderText(m_offer.branch.isEmpty()
                                     ? tr("HEAD is detached. Name a new branch, or leave this empty")
                                     : tr("Leave this empty to commit on %1").arg(m_offer.branch));
    m_approve->setText(text);
    m_approve->setVisible(m_step != Step::Close);
    m_close->setText(m_isBusy ? tr("Stop") : isPending() ? tr("Not now") : tr("Close"));
    m_message->setReadOnly(m_isBusy);
    setApprovable(!m_isBusy && m_step != Step::Close && !isBlank(m_message->toPlainText()));
}

} // namespace systole
