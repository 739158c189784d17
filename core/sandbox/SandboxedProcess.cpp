#include "core/sandbox/SandboxedProcess.h"

#include "core/sandbox/ServerProtocol.h"

#include <csignal>

namespace systole {

SandboxedProcess::SandboxedProcess(MessageSocket answers)
    : m_answers(std::move(answers))
    , m_notifier(m_answers.descriptor(), QSocketNotifier::Read)
{
    connect(&m_notifier, &QSocketNotifier::activated, this, &SandboxedProcess::readAnswer);
}

bool SandboxedProcess::anyRuns()
{
    if (m_hasExited && !m_hasEnded && m_answers.waitForReadyRead(0))
        readAnswer();
    return !m_hasEnded;
}

void SandboxedProcess::signalAll(int number)
{
    m_answers.send(number);
}

void SandboxedProcess::killAndWait()
{
    constexpr int limitMs = 10'000;
    signalAll(SIGKILL);
    while (!m_hasEnded && m_answers.waitForReadyRead(limitMs))
        readAnswer();
}

void SandboxedProcess::readAnswer()
{
    const auto answer = m_answers.receive();
    m_hasEnded = !answer || !(answer->number & server::othersRemain);
    m_notifier.setEnabled(!m_hasEnded);
    if (!std::exchange(m_hasExited, true))
        emit exited(answer ? answer->number & ~server::othersRemain : server::setupFailureCode);
}

} // namespace systole
