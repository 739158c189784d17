#include "core/hooks/Hook.h"

#include "core/permissions/RuleMatch.h"

#include <QCoreApplication>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

QString expressionOf(const QString &matcher)
{
    static const QRegularExpression listOfNames(uR"(\A[\w ,|-]+\z)"_s);
    static const QRegularExpression separator(uR"(\s*[,|]\s*)"_s);
    if (matcher == u'*')
        return {};
    if (!listOfNames.match(matcher).hasMatch())
        return matcher;
    QStringList names = matcher.split(separator);
    std::ranges::transform(matcher.split(separator), std::back_inserter(names), currentToolName);
    return QRegularExpression::anchoredPattern(names.join(u'|'));
}

} // namespace

Result<Hook> Hook::parse(const HookSettings &settings, const Rule::Folders &folders)
{
    Hook hook;
    hook.m_settings = settings;
    hook.m_matcher.setPattern(expressionOf(settings.matcher));
    if (!hook.m_matcher.isValid())
        return fail(ErrorKind::InvalidInput,
                    QCoreApplication::translate(
                        "Hooks", "%1: the hook matcher “%2” is no valid regular expression (%3).")
                        .arg(settings.origin, settings.matcher, hook.m_matcher.errorString()));
    if (!settings.condition.isEmpty()) {
        const auto rule =
            Rule::parse({settings.condition, settings.origin, folders.project}, RuleEffect::Ask, folders);
        if (!rule)
            return fail(rule);
        hook.m_condition = *rule;
    }
    return hook;
}

bool Hook::matchesSubject(const QString &subject) const
{
    return m_matcher.match(subject).hasMatch();
}

bool Hook::matches(const HookCall &call) const
{
    return call.event == m_settings.event && (m_settings.fromProject || !call.forProjectOnly)
        && (!call.subject || matchesSubject(*call.subject))
        && (!m_condition || (call.action && concerns(*m_condition, *call.action)));
}

} // namespace systole
