#include "ui/highlight/Highlighter.h"

#include "core/platform/Spawn.h"

using namespace Qt::StringLiterals;
using namespace std::chrono_literals;

namespace systole {

Highlighter::Highlighter(QObject *parent)
    : QObject(parent)
{
    m_helper.setProgram(ownHelper(u"systole-highlighter"_s));
    m_helper.setWorkingDirectory(u"/"_s);
    m_helper.setStandardErrorFile(QProcess::nullDevice());
    m_deadline.setSingleShot(true);
    m_deadline.setInterval(10s);
    connect(&m_deadline, &QTimer::timeout, &m_helper, &QProcess::kill);
    connect(&m_helper, &QProcess::readyReadStandardOutput, this, &Highlighter::readAnswer);
    connect(&m_helper, &QProcess::finished, this, &Highlighter::moveOn);
    connect(
        &m_helper, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                moveOn();
        },
        Qt::QueuedConnection);
}

Highlighter::~Highlighter()
{
    m_helper.disconnect(this);
    m_helper.kill();
    m_helper.waitForFinished();
}

void Highlighter::request(QObject *context, qint64 key, const highlighting::Request &request,
                          const Receiver &receiver)
{
    m_waiting.removeIf(
        [&](const Job &job) { return !job.context || (job.context == context && job.key == key); });
    if (request.text.size() <= maxTextLength)
        m_waiting.append({context, key, request, receiver});
    sendNext();
}

void Highlighter::sendNext()
{
    if (m_current || m_waiting.isEmpty())
        return;
    m_current = m_waiting.takeFirst();
    if (m_helper.state() == QProcess::NotRunning)
        m_helper.start();
    if (m_helper.isWritable())
        sendMessage(m_helper, m_current->request);
    m_deadline.start();
}

void Highlighter::readAnswer()
{
    const auto colours = receiveMessage<highlighting::Colours>(m_helper);
    if (!colours || !m_current)
        return;
    const Job job = *m_current;
    moveOn();
    if (job.context)
        job.receiver(*colours);
}

void Highlighter::moveOn()
{
    m_deadline.stop();
    m_current.reset();
    sendNext();
}

} // namespace systole
