# A one-class YOLO for Ultralytics, sized for two processor cores. Plain 3x3 residual blocks with
# ReLU run closer to a CPU's peak than the split-and-concatenate blocks of the stock models.
nc: 1
reg_max: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 6, 4, 1]] # 0: stride 4
  - [-1, 1, Conv, [24, 3, 1]]
  - [-1, 1, Conv, [40, 3, 2]] # 2: stride 8
  - [-1, 1, Bottleneck, [40, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [64, 3, 2]] # 4: stride 16
  - [-1, 2, Bottleneck, [64, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [96, 3, 2]] # 6: stride 32
  - [-1, 2, Bottleneck, [96, True, 1, [3, 3], 1.0]]
head:
  - [-1, 1, Conv, [64, 1, 1]] # 8
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, Conv, [48, 1, 1]] # 11
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [32, 1, 1]] # 14
  - [[14, 11, 8], 1, Detect, [nc]]
