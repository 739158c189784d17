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
    bool matchesSubject(const QString &subject) const;
    bool matches(const HookCall &call) const;

private:
    HookSettings m_settings;
    QRegularExpression m_matcher;
    std::optional<Rule> m_condition;
};

} // namespace systole
