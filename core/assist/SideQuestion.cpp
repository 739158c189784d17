#include "core/assist/SideQuestion.h"

#include "core/base/Resources.h"

using namespace Qt::StringLiterals;

namespace systole {

SideQuestion::SideQuestion(const SideRequest::Parts &parts)
    : m_parts(parts)
{
}

void SideQuestion::ask(const QString &question, const QString &command, const ModelRequest &conversation,
                       int maxRetries)
{
    QString problem;
    if (question.isEmpty())
        problem = tr("Write the question after /btw.");
    else if (m_request)
        problem = tr("The last side question is not answered yet.");
    else if (conversation.prefix.system.isEmpty())
        problem = tr("There is no conversation to ask about yet. Send the question as a message.");
    if (!problem.isEmpty()) {
        emit eventEmitted(CommandAnswered{command, problem, CommandAnswered::Kind::Error});
        return;
    }

    m_command = command;
    m_request = makeChild<SideRequest>(this, m_parts, conversation, promptText(u"aside"_s).arg(question),
                                       ModelCall::Options{maxRetries});
    connect(m_request.get(), &SideRequest::retryScheduled, this,
            [this](const RetryWait &wait) { emit eventEmitted(RetryScheduled{wait, true}); });
    connect(m_request.get(), &SideRequest::finished, this, [this](const SideRequest::Answer &answer) {
        finish(answer ? *answer : answer.error().explanation(),
               answer ? CommandAnswered::Kind::Markdown : CommandAnswered::Kind::Error);
    });
    emit eventEmitted(SideQuestionPending{question});
    m_request->start();
}

void SideQuestion::retryNow()
{
    if (m_request)
        m_request->retryNow();
}

void SideQuestion::stop()
{
    if (!m_request)
        return;
    m_request->abort();
    finish(tr("Stopped."), CommandAnswered::Kind::Error);
}

void SideQuestion::finish(const QString &text, CommandAnswered::Kind kind)
{
    m_request.reset();
    emit eventEmitted(SideQuestionPending());
    emit eventEmitted(CommandAnswered{m_command, text, kind});
}

} // namespace systole
