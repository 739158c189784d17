#include "ui/composer/EffortSwitch.h"

#include "ui/widgets/Button.h"

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr auto modelDefault = Effort(std::to_underlying(Effort::Max) + 1);

} // namespace

EffortSwitch::EffortSwitch(std::optional<Effort> effort, QWidget *parent)
    : SegmentSwitch(28, parent)
{
    setAccessibleName(tr("Effort"));
    add(modelDefault, nameOf(std::nullopt), u"ownEffort"_s)->setAccessibleDescription(accessibleName());
    for (const auto &[level, name] : effortNames.entries)
        add(level, nameOf(level), name.toString() + u"Effort"_s)->setAccessibleDescription(accessibleName());
    setValue(effort.value_or(modelDefault));
}

std::optional<Effort> EffortSwitch::effort() const
{
    return value<Effort>() == modelDefault ? std::nullopt : std::optional(value<Effort>());
}

QString EffortSwitch::nameOf(std::optional<Effort> effort)
{
    const QStringList names{tr("Low"), tr("Medium"), tr("High"), tr("Extra high"), tr("Highest")};
    return effort ? names.at(std::to_underlying(*effort)) : tr("The model's");
}

} // namespace systole
