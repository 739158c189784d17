#include "core/process/ShellVariables.h"

#include "core/base/Paths.h"
#include "core/base/Text.h"
#include "core/permissions/Secrets.h"
#include "core/platform/RealPath.h"
#include "core/shell/Wrappers.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

bool ShellVariables::mayChangeIn(const QString &line)
{
    static const QRegularExpression exporting(
        uR"(\b(export|source|unset|declare|typeset|eval|set|deactivate)\b|(\A|[\s;&|({])(\.\s|\w+\+?=))"_s);
    return line.contains(exporting);
}

void ShellVariables::record(const VariableChanges &changes, CommandTrust trust)
{
    static const QRegularExpression lasting =
        wholeMatch(uR"((?!(_|PWD|OLDPWD|SHLVL)\z)[A-Za-z_][A-Za-z0-9_]*)"_s);
    for (const auto &[name, value] : changes.asKeyValueRange()) {
        if (!name.contains(lasting))
            continue;
        m_changes[trust].insert(name, value);
        if (trust == CommandTrust::None && (value ? isSafe(name, *value) : isSafe(name, m_project)))
            m_changes[CommandTrust::Sandboxed].insert(name, value);
        else if (trust == CommandTrust::Sandboxed && !isSecretVariable(name, value.value_or(QString())))
            m_changes[CommandTrust::None].insert(name, value);
    }
}

QString ShellVariables::scriptFor(CommandTrust trust) const
{
    QString script;
    const VariableChanges changes = m_changes.value(trust);
    for (const auto &[name, value] : changes.asKeyValueRange())
        script += value ? u"export %1=%2\n"_s.arg(name, shellQuoted(*value)) : u"unset %1\n"_s.arg(name);
    // The function that a Python environment defines for leaving it has not lasted.
    if (changes.value(u"VIRTUAL_ENV"_s))
        script +=
            uR"(deactivate() { PATH=${PATH//"$VIRTUAL_ENV/bin:"/}; unset VIRTUAL_ENV VIRTUAL_ENV_PROMPT; })"_s
            + u'\n';
    return script;
}

/// Returns true if the variable does no more than select a toolchain, as activating an environment does. The
/// toolchain must not lie where a trial can write without a review, which is /tmp and its own cache.
bool ShellVariables::isSafe(const QString &name, const QString &value) const
{
    static const QRegularExpression selectsToolchain =
        wholeMatch(u"PATH|VIRTUAL_ENV|CONDA_PREFIX|JAVA_HOME|NVM_BIN|NVM_INC|NVM_DIR"_s);
    static const QRegularExpression unreviewed(uR"(\A/(tmp|dev|proc)(/|\z)|/systole/(sandboxes|tools)/)"_s);
    const auto isReviewed = [this](const QString &path) {
        return isWithin(path, m_project) || (path.startsWith(u'/') && !path.contains(unreviewed));
    };
    // A symlink in /tmp can be pointed elsewhere later, so both the name and its target have to pass.
    const auto isSafeFolder = [&,
                               inherited = qEnvironmentVariable("PATH").split(u':')](const QString &folder) {
        return inherited.contains(folder)
            || (QDir::cleanPath(folder) == folder && isReviewed(folder) && isReviewed(realPath(folder)));
    };
    return name.contains(selectsToolchain) ? std::ranges::all_of(value.split(u':'), isSafeFolder)
                                           : isHarmlessAssignment(name + u'=' + value);
}

QString shellQuoted(QString text)
{
    return u'\'' + text.replace(u'\'', u"'\\''"_s) + u'\'';
}

} // namespace systole
