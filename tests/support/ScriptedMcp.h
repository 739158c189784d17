#pragma once

#include <QByteArrayList>
#include <QJsonObject>

namespace systole::testing {

/// Produces the replies of a fake MCP server, independent of the transport. The server lists its tools in two
/// pages: echo, picture, broken, hang, grow (adds the tool "late"), touch (creates a file), crash, and two
/// malformed tools. Given the text "form", echo asks the user with a form, and returns the answer. The
/// behaviour "library" is like "legacy", and has a resource too.
class ScriptedMcp
{
public:
    /// The behaviour "modern" has no handshake. The other behaviours have a handshake, and respond to an
    /// unknown method with an error ("legacy"), with no reply ("silent") or by exiting ("fragile").
    explicit ScriptedMcp(const QString &behaviour)
        : m_behaviour(behaviour)
    {
    }

    /// Returns the messages that the server sends in reply, or std::nullopt if the server exits.
    std::optional<QByteArrayList> answer(const QJsonObject &message);

    /// Returns an "mcpServers" entry that runs this server as a process.
    static QJsonObject entry(const QString &behaviour = QStringLiteral("legacy"));

private:
    QByteArray resultFor(const QString &method, const QJsonObject &params);
    QByteArray call(const QString &tool, const QJsonObject &arguments);

    QString m_behaviour;
    QJsonValue m_callWaitingForForm;
    bool m_hasGrown = false;
    bool m_mayAnnounce = false;
};

} // namespace systole::testing
