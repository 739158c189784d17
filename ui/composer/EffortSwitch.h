#pragma once

#include "ui/widgets/SegmentSwitch.h"

namespace systole {

/// A switch for the model's reasoning effort. An empty effort leaves the choice to the model.
class EffortSwitch : public SegmentSwitch
{
    Q_OBJECT

public:
    explicit EffortSwitch(std::optional<Effort> effort, QWidget *parent = nullptr);

    std::optional<Effort> effort() const;

    static QString nameOf(std::optional<Effort> effort);
};

} // namespace systole
