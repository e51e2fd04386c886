`default_nettype none

// The S-boxes as their specifications print them (RFC 3713 and RFC 6114), entry 0 first.

module camellia_s1_table (
    input wire [7:0] x_i,
    output wire [7:0] y_o
);
  localparam [2047:0] ENTRIES = {
    128'h70_82_2c_ec_b3_27_c0_e5_e4_85_57_35_ea_0c_ae_41,
    128'h23_ef_6b_93_45_19_a5_21_ed_0e_4f_4e_1d_65_92_bd,
    128'h86_b8_af_8f_7c_eb_1f_ce_3e_30_dc_5f_5e_c5_0b_1a,
    128'ha6_e1_39_ca_d5_47_5d_3d_d9_01_5a_d6_51_56_6c_4d,
    128'h8b_0d_9a_66_fb_cc_b0_2d_74_12_2b_20_f0_b1_84_99,
    128'hdf_4c_cb_c2_34_7e_76_05_6d_b7_a9_31_d1_17_04_d7,
    128'h14_58_3a_61_de_1b_11_1c_32_0f_9c_16_53_18_f2_22,
    128'hfe_44_cf_b2_c3_b5_7a_91_24_08_e8_a8_60_fc_69_50,
    128'haa_d0_a0_7d_a1_89_62_97_54_5b_1e_95_e0_ff_64_d2,
    128'h10_c4_00_48_a3_f7_75_db_8a_03_e6_da_09_3f_dd_94,
    128'h87_5c_83_02_cd_4a_90_33_73_67_f6_f3_9d_7f_bf_e2,
    128'h52_9b_d8_26_c8_37_c6_3b_81_96_6f_4b_13_be_63_2e,
    128'he9_79_a7_8c_9f_6e_bc_8e_29_f5_f9_b6_2f_fd_b4_59,
    128'h78_98_06_6a_e7_46_71_ba_d4_25_ab_42_88_a2_8d_fa,
    128'h72_07_b9_55_f8_ee_ac_0a_36_49_2a_68_3c_38_f1_a4,
    128'h40_28_d3_7b_bb_c9_43_c1_15_e3_ad_f4_77_c7_80_9e
  };

  assign y_o = ENTRIES[{~x_i, 3'd0}+:8];
endmodule

module clefia_s0_table (
    input wire [7:0] x_i,
    output wire [7:0] y_o
);
  localparam [2047:0] ENTRIES = {
    128'h57_49_d1_c6_2f_33_74_fb_95_6d_82_ea_0e_b0_a8_1c,
    128'h28_d0_4b_92_5c_ee_85_b1_c4_0a_76_3d_63_f9_17_af,
    128'hbf_a1_19_65_f7_7a_32_20_06_ce_e4_83_9d_5b_4c_d8,
    128'h42_5d_2e_e8_d4_9b_0f_13_3c_89_67_c0_71_aa_b6_f5,
    128'ha4_be_fd_8c_12_00_97_da_78_e1_cf_6b_39_43_55_26,
    128'h30_98_cc_dd_eb_54_b3_8f_4e_16_fa_22_a5_77_09_61,
    128'hd6_2a_53_37_45_c1_6c_ae_ef_70_08_99_8b_1d_f2_b4,
    128'he9_c7_9f_4a_31_25_fe_7c_d3_a2_bd_56_14_88_60_0b,
    128'hcd_e2_34_50_9e_dc_11_05_2b_b7_a9_48_ff_66_8a_73,
    128'h03_75_86_f1_6a_a7_40_c2_b9_2c_db_1f_58_94_3e_ed,
    128'hfc_1b_a0_04_b8_8d_e6_59_62_93_35_7e_ca_21_df_47,
    128'h15_f3_ba_7f_a6_69_c8_4d_87_3b_9c_01_e0_de_24_52,
    128'h7b_0c_68_1e_80_b2_5a_e7_ad_d5_23_f4_46_3f_91_c9,
    128'h6e_84_72_bb_0d_18_d9_96_f0_5f_41_ac_27_c5_e3_3a,
    128'h81_6f_07_a3_79_f6_2d_38_1a_44_5e_b5_d2_ec_cb_90,
    128'h9a_36_e5_29_c3_4f_ab_64_51_f8_10_d7_bc_02_7d_8e
  };

  assign y_o = ENTRIES[{~x_i, 3'd0}+:8];
endmodule

module clefia_s1_table (
    input wire [7:0] x_i,
    output wire [7:0] y_o
);
  localparam [2047:0] ENTRIES = {
    128'h6c_da_c3_e9_4e_9d_0a_3d_b8_36_b4_38_13_34_0c_d9,
    128'hbf_74_94_8f_b7_9c_e5_dc_9e_07_49_4f_98_2c_b0_93,
    128'h12_eb_cd_b3_92_e7_41_60_e3_21_27_3b_e6_19_d2_0e,
    128'h91_11_c7_3f_2a_8e_a1_bc_2b_c8_c5_0f_5b_f3_87_8b,
    128'hfb_f5_de_20_c6_a7_84_ce_d8_65_51_c9_a4_ef_43_53,
    128'h25_5d_9b_31_e8_3e_0d_d7_80_ff_69_8a_ba_0b_73_5c,
    128'h6e_54_15_62_f6_35_30_52_a3_16_d3_28_32_fa_aa_5e,
    128'hcf_ea_ed_78_33_58_09_7b_63_c0_c1_46_1e_df_a9_99,
    128'h55_04_c4_86_39_77_82_ec_40_18_90_97_59_dd_83_1f,
    128'h9a_37_06_24_64_7c_a5_56_48_08_85_d0_61_26_ca_6f,
    128'h7e_6a_b6_71_a0_70_05_d1_45_8c_23_1c_f0_ee_89_ad,
    128'h7a_4b_c2_2f_db_5a_4d_76_67_17_2d_f4_cb_b1_4a_a8,
    128'hb5_22_47_3a_d5_10_4c_72_cc_00_f9_e0_fd_e2_fe_ae,
    128'hf8_5f_ab_f1_1b_42_81_d6_be_44_29_a6_57_b9_af_f2,
    128'hd4_75_66_bb_68_9f_50_02_01_3c_7f_8d_1a_88_bd_ac,
    128'hf7_e4_79_96_a2_fc_6d_b2_6b_03_e1_2e_7d_14_95_1d
  };

  assign y_o = ENTRIES[{~x_i, 3'd0}+:8];
endmodule

// s2 and s3 rotate the output of s1, left and right; s4 rotates its input left.
module camellia_sboxes_table (
    input wire [31:0] x_i,
    output wire [31:0] y_o
);
  wire [7:0] y2, y3;

  camellia_s1_table u_s1 (
      .x_i(x_i[31:24]),
      .y_o(y_o[31:24])
  );
  camellia_s1_table u_s2 (
      .x_i(x_i[23:16]),
      .y_o(y2)
  );
  camellia_s1_table u_s3 (
      .x_i(x_i[15:8]),
      .y_o(y3)
  );
  camellia_s1_table u_s4 (
      .x_i(x_i[7:0] << 1 | x_i[7:0] >> 7),
      .y_o(y_o[7:0])
  );

  assign y_o[23:8] = {y2 << 1 | y2 >> 7, y3 << 7 | y3 >> 1};
endmodule

`default_nettype wire
