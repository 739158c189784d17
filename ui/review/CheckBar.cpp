#include "ui/review/CheckBar.h"

#include "core/base/Text.h"
#include "ui/review/ReviewLink.h"
#include "ui/review/ReviewModel.h"
#include "ui/theme/Style.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Keys.h"
#include "ui/widgets/Layouts.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr request::StopReviewWork stopCheck{request::StopReviewWork::Work::Check};

Button *barButton(const QString &text, const QString &name, Button::Look look)
{
    auto *button = new Button(text, look);
    button->setObjectName(name);
    button->setHeight(26);
    return button;
}

} // namespace

CheckBar::CheckBar(ReviewLink &link, const ReviewModel &model,
                   std::function<std::optional<Answer>()> selection, const QString &sendText, QWidget *parent)
    : Surface(&Theme::panel, Qt::TopEdge, parent)
    , m_link(link)
    , m_session(&link.session())
    , m_model(model)
    , m_selection(std::move(selection))
    , m_title(new SpanLabel)
    , m_command(new QLineEdit)
    , m_status(new SpanLabel)
    , m_other(barButton(tr("Use the model's"), u"modelsCheck"_s, Button::Look::Link))
    , m_toggleOutput(barButton({}, u"toggleCheckOutput"_s, Button::Look::Link))
    , m_send(barButton(sendText, u"sendFailure"_s, Button::Look::Outline))
    , m_run(barButton({}, u"runCheck"_s, Button::Look::Outline))
    , m_output(makeOutputView(u"checkOutput"_s))
{
    m_command->setObjectName(u"checkCommand"_s);
    m_command->setProperty(Style::compactProperty, true);
    m_command->setFont(codeFont());
    m_command->setPlaceholderText(tr("Command that tests the project"));
    m_command->setAccessibleName(m_command->placeholderText());
    m_status->setObjectName(u"checkStatus"_s);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_send->setToolTip(tr("The model gets the output, and learns which hunks you left out. (Ctrl+Shift+T)"));
    m_run->setKeyHint(u"T"_s);
    m_output->setAccessibleName(tr("Output of the check"));
    m_output->setFixedHeight(168);
    m_output->hide();

    QHBoxLayout *line = row(nullptr, {}, 10);
    line->addWidget(m_title);
    line->addWidget(m_command, 2);
    line->addWidget(m_other);
    line->addWidget(m_status, 3);
    for (Button *button : {m_toggleOutput, m_send, m_run})
        line->addWidget(button);
    QVBoxLayout *layout = column(this, {16, 6, 16, 5}, 4);
    layout->addLayout(line);
    layout->addWidget(m_output);

    connect(m_run, &Button::clicked, this, &CheckBar::toggle);
    connect(m_send, &Button::clicked, this, &CheckBar::sendFailure);
    connect(m_other, &Button::clicked, this, [this] { m_command->setText(m_otherCommand); });
    connect(m_toggleOutput, &Button::clicked, this, &CheckBar::toggleOutput);
    connect(m_command, &QLineEdit::textChanged, this, &CheckBar::refresh);
    connect(&model, &ReviewModel::changed, this, &CheckBar::refresh);
    connect(&link, &ReviewLink::checkProgressed, this, [this](const QString &tail) {
        if (m_isRunning)
            showOutput(tail);
    });
    whenFinished(m_session->send(request::SuggestChecks()), this,
                 [this](const Result<QStringList> &commands) { offer(commands.value_or(QStringList())); });
    refresh();
}

CheckBar::~CheckBar()
{
    if (m_isRunning && m_session)
        m_session->send(stopCheck);
}

void CheckBar::toggle()
{
    if (m_isRunning)
        m_session->send(stopCheck);
    else
        run();
}

void CheckBar::editCommand()
{
    m_command->selectAll();
    m_command->setFocus();
}

void CheckBar::toggleOutput()
{
    m_output->setHidden(!m_output->isHidden());
    refresh();
}

void CheckBar::keyPressEvent(QKeyEvent *event)
{
    if (!m_command->hasFocus() || (event->key() != Qt::Key_Escape && !isEnter(*event))) {
        Surface::keyPressEvent(event);
        return;
    }
    emit left();
    if (isEnter(*event) && !m_isRunning)
        run();
}

void CheckBar::run()
{
    if (isBlank(m_command->text())) {
        editCommand();
        return;
    }
    const std::optional<Answer> selection = m_selection();
    if (!selection)
        return;
    m_checked = {*selection, m_command->text()};
    m_isRunning = true;
    m_wasSent = false;
    m_result.reset();
    showOutput({});
    whenFinished(m_session->send(m_checked), this, [this](const Result<CheckResult> &result) {
        m_isRunning = false;
        m_result = result;
        if (result) {
            m_output->setVisible(result->exitCode != 0);
            showOutput(result->output);
        } else if (result.error().kind != ErrorKind::Cancelled) {
            emit refused(tr("The check could not run."), result.error().message);
        }
        refresh();
    });
    refresh();
}

void CheckBar::sendFailure()
{
    if (m_send->isHidden())
        return;
    const Prompt prompt{
        tr("The check fails on the hunks that I have selected in the review. Its output is attached."),
        {{u"check-output.txt"_s, Text{(*m_result)->report}}}};
    m_wasSent = true;
    m_output->hide();
    refresh();
    whenFinished(m_session->send(request::Submit{prompt}), this, [this](const Result<Submitted> &sent) {
        m_wasSent = sent.has_value();
        refresh();
        if (sent)
            emit failureSent();
        else
            emit refused(tr("The failure was not sent."), sent.error().message);
    });
}

void CheckBar::offer(const QStringList &commands)
{
    if (commands.isEmpty())
        return;
    m_otherCommand = commands.size() > 1 ? commands.last() : QString();
    m_other->setToolTip(plainToolTip(m_otherCommand));
    if (m_command->text().isEmpty()) {
        m_command->setText(commands.first());
        m_command->setCursorPosition(0);
    }
    refresh();
}

void CheckBar::showOutput(const QString &text)
{
    m_output->setPlainText(withInvisiblesShown(text.trimmed()));
    m_output->moveCursor(QTextCursor::End);
}

bool CheckBar::isStale() const
{
    const Answer &checked = m_checked.selection;
    return checked.revision != m_link.revision() || m_checked.command != m_command->text()
        || checked.hunks != m_model.selection(HunkChoice::Accept) || checked.rewrites != m_model.rewrites();
}

void CheckBar::showStatus(const CheckResult *result, bool stale)
{
    const bool hasFailed = result && result->exitCode != 0;
    const ColourRole tone = stale ? &Theme::amber
        : !result                 ? &Theme::faint
        : hasFailed               ? &Theme::red
                                  : &Theme::green;
    const QString icon = m_isRunning ? u"spinner"_s
        : !result                    ? u"circle"_s
        : hasFailed || stale         ? u"alert"_s
                                     : u"check-circle"_s;
    m_title->setSpans({TextSpan::of({icon, tone}), {tr("Check"), uiFont(12, QFont::DemiBold)}});

    TextSpan outcome{.font = uiFont(12, QFont::Medium), .token = tone};
    if (m_isRunning)
        outcome.text = tr("Running…");
    else if (result)
        outcome.text = (hasFailed ? tr("Failed with exit code %1").arg(result->exitCode) : tr("Passed"))
            + u", "_s + tr("%L1 s").arg(result->duration.count() / 1000.0, 0, 'f', 1);
    const ReviewModel::Totals totals = m_model.totals();
    const TextSpan scope =
        TextSpan::hint(tr("on %1 of %n hunk(s)", nullptr, totals.hunks).arg(totals.accepted));
    // Most test runners end with their count.
    const TextSpan lastLine{
        result ? withInvisiblesShown(abridged(result->output.trimmed().section(u'\n', -1).simplified(), 120))
               : QString(),
        codeFont(11), &Theme::muted, 12};
    const TextSpan missing{tr("without the draft's %1").arg(m_missingFiles), outcome.font, &Theme::amber, 6};
    m_status->setSpans(stale ? TextSpans{{tr("Stale:"), outcome.font, tone},
                                         TextSpan::hint(outcome.text),
                                         TextSpan::hint(tr("on an earlier selection"))}
                             : TextSpans{outcome, scope, m_missingFiles.isEmpty() ? lastLine : missing});
}

void CheckBar::refresh()
{
    const CheckResult *result = m_result && *m_result ? &**m_result : nullptr;
    const bool stale = (result || m_isRunning) && isStale();
    showStatus(result, stale);
    m_other->setVisible(!m_otherCommand.isEmpty() && m_otherCommand != m_command->text());
    m_toggleOutput->setVisible(result || m_isRunning || !m_output->isHidden());
    m_toggleOutput->setText(m_output->isHidden() ? tr("Show output") : tr("Hide output"));
    m_send->setVisible(result && result->exitCode != 0 && !stale && !m_wasSent);
    m_run->setText(m_isRunning ? tr("Stop") : result ? tr("Run again") : tr("Run"));
}

} // namespace systole
