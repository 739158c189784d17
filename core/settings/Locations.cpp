#include "core/settings/Locations.h"

#include "core/platform/Files.h"

#include <QDir>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace systole {

Locations Locations::standard()
{
    return {.home = QDir::homePath(),
            .managedConfig = u"/etc/systole"_s,
            .userConfig =
                QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + u"/systole"_s,
            .data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + u"/systole"_s,
            .cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + u"/systole"_s,
            .claudeConfig = qEnvironmentVariable("CLAUDE_CONFIG_DIR", QDir::homePath() + u"/.claude"_s),
            .codexConfig = qEnvironmentVariable("CODEX_HOME", QDir::homePath() + u"/.codex"_s),
            .claudeManagedConfig = u"/etc/claude-code"_s};
}

QString Locations::userSettings() const
{
    return userConfig + u"/settings.json"_s;
}

QString Locations::userMcpServers() const
{
    return userConfig + u"/mcp.json"_s;
}

QString Locations::claudeState() const
{
    return (claudeConfig == home + u"/.claude"_s ? home : claudeConfig) + u"/.claude.json"_s;
}

QString Locations::memoryFolder(const QString &projectRoot) const
{
    return u"%1/memory/%2-%3"_s.arg(data, projectRoot.section(u'/', -1).left(40),
                                    digestOf(projectRoot.toUtf8()).first(12));
}

QString Locations::projectChoices() const
{
    return userConfig + u"/projects.json"_s;
}

QString Locations::snapshots() const
{
    return data + u"/mirrors"_s;
}

QString Locations::undoJournals() const
{
    return data + u"/undo"_s;
}

QString Locations::windowLayout() const
{
    return data + u"/window.ini"_s;
}

QString Locations::openSessions() const
{
    return data + u"/open-sessions.json"_s;
}

QString Locations::signInLock() const
{
    return data + u"/sign-in"_s;
}

QString Locations::serverLocks() const
{
    return data + u"/server-locks"_s;
}

QString Locations::jobStates(const QString &projectRoot) const
{
    return data + u"/jobs/"_s + digestOf(projectRoot.toUtf8()).first(16);
}

QString Locations::engineFolder() const

{
    return data + u"/engines/"_s + QSysInfo::machineHostName();
}

QString Locations::hostId() const
{
    return data + u"/host-id"_s;
}

QString Locations::log() const
{
    return data + u"/systole.log"_s;
}

QString Locations::unsentPromptFolder(const QString &sessionId) const
{
    return data + u"/unsent/"_s + sessionId;
}

QString Locations::draftFolder(const QString &sessionId) const
{
    return data + u"/drafts/"_s + sessionId;
}

QString Locations::draftReviewRecord(const QString &sessionId) const
{
    return draftFolder(sessionId) + u"/review.cbor"_s;
}

QString Locations::sessionFolder(const QString &sessionId) const
{
    return data + u"/sessions/"_s + sessionId;
}

} // namespace systole
