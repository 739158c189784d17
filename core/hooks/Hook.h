#pragma once

#include "core/hooks/HookCall.h"
#include "core/permissions/Rule.h"

namespace systole {

/// Holds a hook's settings together with its parsed matcher and condition.
class Hook
{
public:
    static Result<Hook> parse(const HookSettings &settings, const Rule::Folders &folders);

    const HookSettings &settings() const { return m_settings; }
    /// Tests only the matcher against `subject`, such as a tool's name. See HookCall::subject.
    bool matchesSubject(const QString &subject) const;
    /// Returns true if the hook should run for `call`, given its event, matcher and condition.
    bool matches(const HookCall &call) const;

private:
    HookSettings m_settings;
    QRegularExpression m_matcher;
    std::optional<Rule> m_condition;
};

} // namespace systole
