#include "core/process/UserFunctions.h"

#include "core/base/Text.h"
#include "core/permissions/Secrets.h"
#include "core/platform/RunProcess.h"
#include "core/process/ShellVariables.h"

#include <QFileInfo>
#include <QStandardPaths>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

// Whatever .bashrc prints comes before the first NUL. Each later field is a kind, a name and a text.
constexpr QStringView listing =
    uR"(IFS=$'\n'; for n in $(compgen -A function); do printf '\0f %s ' "$n"; declare -f -- "$n"; done; )"
    R"(for n in $(compgen -e); do printf '\0v %s %s' "$n" "${!n}"; done; printf '\0')";

bool mayBeFunction(const QString &program)
{
    static const QRegularExpression wrapsAProgram =
        wholeMatch(u"conda|mamba|micromamba|pyenv|rbenv|nodenv|rvm|mise"_s);
    static const QRegularExpression builtIn =
        wholeMatch(u"alias|break|builtin|cd|command|continue|declare|eval|exec|exit|export|hash|local|popd|"
                   u"pushd|read|return|set"
                   "|shift|shopt|source|trap|type|ulimit|umask|unset|wait"_s);
    static const QRegularExpression plainName = wholeMatch(uR"([\w-]+)"_s);
    return program.contains(wrapsAProgram)
        || (program.contains(plainName) && !program.contains(builtIn)
            && QStandardPaths::findExecutable(program).isEmpty());
}

bool holdsASecret(const QString &definition)
{
    static const QRegularExpression literal(
        uR"((\w+)=["']?([^\s"'$]{8,})|(?:Bearer|token) [\w.-]{16,}|-u \S+:[^\s$"']+)"_s);
    return std::ranges::any_of(definition.split(u'\n'), [](const QString &line) {
        const QRegularExpressionMatch match = literal.match(line);
        return isSecretVariable({}, line)
            || (match.hasMatch() && (!match.hasCaptured(1) || isSecretVariable(match.captured(1), {})));
    });
}

} // namespace

QString UserFunctions::scriptFor(const QStringList &programs, const QString &home)
{
    QStringList wanted;
    std::ranges::copy_if(programs, std::back_inserter(wanted), mayBeFunction);
    if (wanted.isEmpty())
        return {};
    std::call_once(m_loading, &UserFunctions::load, this, home);

    static const QRegularExpression word(uR"([\w-]+)"_s);
    QSet<QString> defined;
    QString script;
    while (!wanted.isEmpty()) {
        const QString name = wanted.takeLast();
        if (!m_definitions.contains(name) || defined.contains(name))
            continue;
        defined.insert(name);
        const QString definition = m_definitions.value(name);
        script += definition + u'\n';
        for (const QRegularExpressionMatch &match : word.globalMatch(definition))
            wanted.append(match.captured());
    }
    return script;
}

void UserFunctions::load(const QString &home)
{
    if (!QFileInfo::exists(home + u"/.bashrc"_s))
        return;
    QProcessEnvironment environment = childEnvironment();
    environment.insert(u"HOME"_s, home);
    const auto output = runAndWait({u"/bin/bash"_s, {u"-ic"_s, listing.toString()}, home, environment});
    const QStringList fields =
        QString::fromUtf8(output.value_or(ProcessOutput()).standardOutput).split(QChar::Null);
    for (const QString &field : fields.mid(1, fields.size() - 2)) {
        const QString name = field.section(u' ', 1, 1);
        const QString text = field.section(u' ', 2);
        if (field.startsWith(u"f ") && !holdsASecret(text))
            m_definitions.insert(name, text);
        // A function finds its installation through a variable such as NVM_DIR. Other values stay private.
        else if (field.startsWith(u"v ") && text.startsWith(u'/') && !isSecretVariable(name, text))
            m_definitions.insert(name, u"[ -v %1 ] || export %1=%2"_s.arg(name, shellQuoted(text)));
    }
}

} // namespace systole
