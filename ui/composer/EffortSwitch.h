#pragma once

#include "ui/widgets/SegmentSwitch.h"

namespace systole {

/// How hard the model should think. No effort at all leaves it to the model.
class EffortSwitch : public SegmentSwitch
{
    Q_OBJECT

public:
    explicit EffortSwitch(std::optional<Effort> effort, QWidget *parent = nullptr);

    std::optional<Effort> effort() const;

    static QString nameOf(std::optional<Effort> effort);
};

} // namespace systole
