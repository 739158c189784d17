#pragma once

#include <QByteArrayList>
#include <QJsonObject>

namespace systole::testing {

/// What an MCP server says, whatever carries it. Its tools are listed in two pages:
/// echo, picture, broken, hang, grow (adds the tool "late"), touch (makes a file), crash, and two that are
/// odd.
class ScriptedMcp
{
public:
    /// "modern" has no handshake. The others have one, and meet a method that they lack with an error
    /// ("legacy"), with silence ("silent"), or by ending ("fragile").
    explicit ScriptedMcp(const QString &habit)
        : m_habit(habit)
    {
    }

    /// Nothing if the server ends.
    std::optional<QByteArrayList> answer(const QJsonObject &message);

    /// An entry for "mcpServers" that runs it as a process.
    static QJsonObject entry(const QString &habit = QStringLiteral("legacy"));

private:
    QByteArray resultFor(const QString &method, const QJsonObject &params);
    QByteArray call(const QString &tool, const QJsonObject &arguments);

    QString m_habit;
    bool m_hasGrown = false;
    bool m_mayAnnounce = false;
};

} // namespace systole::testing
