#include "ui/jobs/JobDialog.h"

#include "ui/jobs/JobText.h"
#include "ui/widgets/DisplayText.h"
#include "ui/widgets/Formatting.h"
#include "ui/widgets/Layouts.h"

#include <QFormLayout>
#include <QLineEdit>

using namespace Qt::StringLiterals;

namespace systole {

JobDialog::JobDialog(const JobStatus &job, QWidget *parent)
    : FramedDialog(parent)
    , m_job(job)
    , m_state(new TextLabel({}, uiFont(), &Theme::text))
    , m_message(new TextLabel({}, uiFont(12), &Theme::amber))
    , m_schedule(makeButton({}, u"schedule"_s))
    , m_open(makeButton({}, u"openRun"_s))
    , m_stop(makeButton(tr("Stop"), u"stopRun"_s))
{
    const Frame frame = makeFrame(job.title, {u"clock"_s, &Theme::accent}, job.name);
    m_state->setObjectName(u"state"_s);
    m_message->setObjectName(u"message"_s);
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    frame.body->addWidget(
        new TextLabel(tr("It runs unattended, in a draft that waits for your review. Its prompt is in %1.")
                          .arg(withHomeAsTilde(job.path)),
                      uiFont(12), &Theme::faint));
    frame.body->addWidget(m_state);
    addArguments(*frame.body);
    frame.body->addWidget(m_message);
    frame.body->addStretch();

    frame.footer->setSpacing(8);
    frame.footer->addWidget(m_schedule);
    frame.footer->addWidget(m_open);
    frame.footer->addStretch();
    addCloseButton(frame, tr("Close"));
    frame.footer->addWidget(m_stop);
    Button *run = makeApproveButton();
    run->setText(tr("Run now"));
    frame.footer->addWidget(run);
    connect(run, &Button::clicked, this, [this] {
        QStringList values;
        std::ranges::transform(m_arguments, std::back_inserter(values), &QLineEdit::text);
        showMessage({});
        emit runRequested(values);
    });
    connect(m_stop, &Button::clicked, this, &JobDialog::stopRequested);
    connect(m_schedule, &Button::clicked, this, [this] { emit scheduleRequested(!m_job.isScheduled); });
    connect(m_open, &Button::clicked, this, [this] {
        accept();
        emit sessionRequested(sessionToOpen());
    });
    present(job, false);
    resizeWithinScreen({760, 280 + 40 * int(job.arguments.size())});
}

void JobDialog::addArguments(QBoxLayout &body)
{
    auto *form = new QFormLayout;
    for (const JobArgument &argument : std::as_const(m_job.arguments)) {
        QLineEdit *edit = m_arguments.emplace_back(new QLineEdit(argument.defaultValue.value_or(QString())));
        edit->setObjectName(u"argument"_s);
        edit->setAccessibleName(argument.name);
        auto *label = new SpanLabel({{argument.name, codeFont(), &Theme::muted}});

        label->setFixedHeight(edit->sizeHint().height());

        form->addRow(label, edit);
        connect(edit, &QLineEdit::textChanged, this, [this] { present(m_job, !m_stop->isHidden()); });
    }
    body.addLayout(form);
    if (!m_arguments.isEmpty())
        m_arguments.first()->setFocus();
}

void JobDialog::present(const JobStatus &job, bool canStop)
{
    m_job = job;
    const auto &run = job.lastRun;
    const QString history = run
        ? u"%1 · %2\n%3"_s.arg(timeOrDateText(run->updated), costText(run->dollars), JobText::outcome(*run))
        : tr("It has not run yet.");
    m_state->setText(withInvisiblesShown(job.problem.isEmpty() ? history : job.problem));
    m_state->setToken(job.problem.isEmpty() ? &Theme::text : &Theme::red);
    m_schedule->setText(job.isScheduled ? tr("Remove the timer") : tr("Schedule: %1").arg(job.schedule));
    m_schedule->setVisible(job.isScheduled || !job.schedule.isEmpty());
    m_open->setText(job.waitingDrafts.isEmpty() ? tr("Open the last run") : tr("Open the draft"));
    m_open->setVisible(!sessionToOpen().isEmpty());
    m_stop->setVisible(canStop);
    bool isFilledIn = true;
    for (qsizetype index = 0; index < m_arguments.size(); ++index)
        isFilledIn &= !m_arguments[index]->text().isEmpty() || job.arguments.value(index).defaultValue;
    setApprovable(job.problem.isEmpty() && !job.isRunning() && !canStop && isFilledIn);
}

void JobDialog::showMessage(const QString &text)
{
    m_message->setText(text);
    resize(width(), std::max(height(), heightForWidth(width())));
}

QString JobDialog::sessionToOpen() const
{
    return m_job.waitingDrafts.value(
        0, m_job.lastRun && !m_job.isRunning() ? m_job.lastRun->sessionId : QString());
}

} // namespace systole
